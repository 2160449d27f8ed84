// spoons-api with the plainest client: no compression, and the whole view with every update.
import * as browsers from './spoons-api.mjs';

export const { command } = browsers;
export const openTable = (port, onUpdate) => browsers.openTable(port, onUpdate, { compress: false, hello: { views: true } });
