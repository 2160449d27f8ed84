// Makes spoons_api/bundle/ from spoons_api/static/. With `--check` it writes nothing, and fails if the bundle is stale.

import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileScript, compileStyles, SOURCE } from './compile.mjs';

const BUNDLE = join(SOURCE, '../bundle');

const compiled = {
  'main.js': await compileScript('main.js', 'esm'),
  'main.css': await compileStyles(join(SOURCE, 'main.css')),
  'service-worker.js': await compileScript('service-worker.js', 'iife'),
};

// The server compares these hashes with the source files, and serves the bundle only if they all match.
const sources = [...new Set(Object.values(compiled).flatMap((file) => file.sources))].sort();
const hashOf = (path) =>
  createHash('sha256')
    .update(readFileSync(join(SOURCE, path)))
    .digest('hex');
const files = {
  ...Object.fromEntries(Object.entries(compiled).map(([name, { code }]) => [name, code])),
  'sources.sha256': sources.map((path) => `${hashOf(path)}  ${path}\n`).join(''),
};

for (const [name, text] of Object.entries(files)) {
  if (!process.argv.includes('--check')) {
    mkdirSync(BUNDLE, { recursive: true });
    writeFileSync(join(BUNDLE, name), text);
  } else if (text !== readFileSync(join(BUNDLE, name), 'utf8')) {
    console.error(`spoons_api/bundle/${name} is stale. Run \`make generated\`, or \`make bundle\` alone.`);
    process.exitCode = 1;
  }
}
