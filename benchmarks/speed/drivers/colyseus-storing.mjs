import { join } from 'node:path';

export { openTable } from './colyseus.mjs';

export const command = ({ port, dir }) => [
  process.execPath, '--disable-warning=ExperimentalWarning', 'servers/colyseus-storing.mjs', port, join(dir, 'moves.db'),
];
