// spoons-api with `"views": "changes"`: each seat is sent only the top-level fields of its view that have changed.
import * as whole from './spoons-api.mjs';

export const { command } = whole;
export const openTable = (port, onUpdate) => whole.openTable(port, onUpdate, { hello: { views: 'changes' } });
