// spoons-api on a Redis of its own, with an append-only file synced always, as the service requires by default.
// One shell starts both, so that both are in the measured process tree.
import { program } from './spoons-api.mjs';

export { openTable } from './spoons-api.mjs';

const BOTH = `redis-server --port 0 --unixsocket "$1/redis.sock" --dir "$1" --save '' --appendonly yes --appendfsync always &
until [ -S "$1/redis.sock" ]; do sleep 0.05; done
store="unix://$1/redis.sock"; shift
"$@" --store "$store"`;

export const command = ({ port, dir }) => ['sh', '-c', BOTH, 'sh', dir, ...program(), 'serve', '--port', port];
