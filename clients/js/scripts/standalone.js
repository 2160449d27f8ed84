// Makes /static/connection.js and its types from src/, keeping the source's names and comments.

import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import stripTypes from 'ts-blank-space';
import { fromRoot, output } from './output.js';

const HEADER = `// A connection to a spoons-api table, for browsers and Node. No dependencies.
// Generated from clients/js/src by \`make generated\`.\n\n`;

/** @type {import('rollup').Plugin} */
const typescript = {
  name: 'typescript',
  resolveId: (id, importer) => (importer ? fromRoot(`clients/js/src/${id.replace(/\.js$/, '.ts')}`) : null),
  // Remove the comments of types along with the types, or each would end up above the next statement.
  transform: (source) =>
    stripTypes(source.replace(/\/\*\* [^\n]*\*\/\n\s*(?=declare |(export )?(interface|type) )/g, '')),
};

/** @param {import('rollup').Plugin} plugin */
async function bundle(plugin) {
  const built = await rollup({ input: fromRoot('clients/js/src/standalone.ts'), plugins: [plugin] });
  return HEADER + (await built.generate({ format: 'es' })).output[0].code;
}

await output('spoons_api/static/connection.js', await bundle(typescript));
await output(
  'spoons_api/static/connection.d.ts',
  await bundle(dts({ tsconfig: fromRoot('clients/js/tsconfig.json') })),
);
