// Has `ws` compress and inflate in place. Its own way, through a thread pool, would make the load generator the limit.
import { constants, deflateRawSync } from 'node:zlib';
import { InflateRaw } from 'minizlib';
import { PerMessageDeflate } from 'ws';

const TAIL = Buffer.from([0, 0, 0xff, 0xff]);
const deflated = new Map(); // Each message is compressed by itself, and few are different.

PerMessageDeflate.prototype.compress = function (data, fin, callback) {
  const text = String(data);
  if (!deflated.has(text)) deflated.set(text, deflateRawSync(data, { finishFlush: constants.Z_SYNC_FLUSH }).subarray(0, -4));
  queueMicrotask(() => callback(null, Buffer.from(deflated.get(text)))); // A copy, since `ws` masks it in place.
};

PerMessageDeflate.prototype.decompress = function (data, fin, callback) {
  this.inflater ??= new InflateRaw({ flush: constants.Z_SYNC_FLUSH });
  this.inflater.write(Buffer.concat([data, TAIL]));
  const text = this.inflater.read();
  queueMicrotask(() => callback(null, text));
};
