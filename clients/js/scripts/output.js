import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';

/** @param {string} path From the repository's root. */
export const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/**
 * Writes a generated file and prints its path. With `--check` it writes nothing, and fails if the file is stale.
 * @param {string} path From the repository's root.
 * @param {string} source
 */
export async function output(path, source) {
  const filepath = fromRoot(path);
  const text = await format(source, { ...(await resolveConfig(filepath)), filepath });
  if (!process.argv.includes('--check')) {
    await writeFile(filepath, text);
    console.log(path);
  } else if (text !== (await readFile(filepath, 'utf8'))) {
    console.error(`${path} is stale. Run \`make generated\`.`);
    process.exitCode = 1;
  }
}
