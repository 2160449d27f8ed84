// Compiles the web client's scripts and styles for the oldest browsers. Each function also says which files it read.

import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import * as lightning from 'lightningcss';
import { OLDEST } from './targets.mjs';

export const SOURCE = fileURLToPath(new URL('../../spoons_api/static/', import.meta.url));

export async function compileScript(entry, format) {
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: SOURCE,
    entryPoints: [entry],
    target: Object.entries(OLDEST).map(([browser, version]) => browser + version),
    format,
    bundle: true,
    minify: true,
    charset: 'utf8',
    tsconfigRaw: {},
    metafile: true,
    write: false,
  });
  return { code: outputFiles[0].text, sources: Object.keys(metafile.inputs) };
}

export async function compileStyles(filename, { minify = true } = {}) {
  const sources = [];
  const pictures = new Map();
  function read(path) {
    sources.push(relative(SOURCE, path));
    return readFileSync(path, 'utf8');
  }
  const targets = Object.fromEntries(Object.entries(OLDEST).map(([browser, version]) => [browser, version << 16]));
  const options = { filename, targets, minify, resolver: { read }, analyzeDependencies: true };
  const { code, dependencies } = await lightning.bundleAsync(options);
  // Images are inlined in the styles, so that none has to be fetched in the middle of a race.
  for (const { placeholder, url, loc } of dependencies) {
    const svg = read(join(dirname(loc.filePath), url));
    pictures.set(placeholder, `data:image/svg+xml,${encodeURIComponent(svg)}`);
  }
  return { code: code.toString().replace(/(?<=url\(")[^"]+/g, (placeholder) => pictures.get(placeholder)), sources };
}
