// spoons-api on a Redis of its own, with an append-only file synced each second: like SQLite's default, a killed
// process loses nothing. One shell starts both, so that both are in the measured process tree.
import { SPOONS } from './spoons-api.mjs';

export { openTable } from './spoons-api.mjs';

const BOTH = `redis-server --port 0 --unixsocket "$1/redis.sock" --dir "$1" --save '' --appendonly yes &
until [ -S "$1/redis.sock" ]; do sleep 0.05; done
SPOONS_RATE_LIMITS=off "$2" serve --port "$3" --store "unix://$1/redis.sock"`;

export const command = ({ port, dir }) => ['sh', '-c', BOTH, 'sh', dir, SPOONS, port];
