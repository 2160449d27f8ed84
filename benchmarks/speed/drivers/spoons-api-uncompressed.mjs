// spoons-api with clients that do not offer compression, as Colyseus is measured.
import * as browsers from './spoons-api.mjs';

export const { command } = browsers;
export const openTable = (port, onUpdate) => browsers.openTable(port, onUpdate, { compress: false });
