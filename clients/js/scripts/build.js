// Compiles src/ twice, for `npm pack`: to ES modules, and to CommonJS for Jest and others that `require` the package.

import { execSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';

const AS_COMMONJS = '--module commonjs --moduleResolution node10 --verbatimModuleSyntax false --outDir dist/cjs';

rmSync('dist', { recursive: true, force: true });
execSync('tsc --noCheck', { stdio: 'inherit' });
execSync(`tsc --noCheck ${AS_COMMONJS}`, { stdio: 'inherit' });
writeFileSync('dist/cjs/package.json', '{ "type": "commonjs" }\n');
