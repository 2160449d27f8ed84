// Fails if the web client uses anything that one of the oldest browsers lacks, going by MDN's compatibility data.
// New syntax needs no check, since the bundle is compiled. Files can be given as arguments, in place of the client's.

import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { compileStyles, SOURCE } from './compile.mjs';
import { scriptFeatures } from './script-features.mjs';
import { styleFeatures } from './style-features.mjs';
import { OLDEST } from './targets.mjs';

const data = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** The features that the client may use although an old browser lacks them. Each name is matched as a prefix. */
const EXCUSED = [
  // compat/dialog.js emulates these.
  ...['api.HTMLDialogElement', 'css.selectors.backdrop'],
  // Used only where the browser has it.
  ...['api.Navigator.wakeLock', 'api.WakeLock', 'api.Navigator.userActivation', 'api.UserActivation'],
  // A browser that lacks these ignores them, and the page still works.
  ...['api.HTMLElement.focus.options_preventScroll_parameter', 'api.fetch.options_parameter.keepalive'],
  ...['api.History.pushState.unused_parameter', 'api.History.replaceState.unused_parameter'],
  ...['css.properties.accent-color', 'css.properties.color-scheme', 'css.properties.cursor'],
  ...['css.properties.text-size-adjust', 'css.properties.-webkit-tap-highlight-color'],
  ...['css.properties.font-family.ui-monospace', 'css.selectors.focus-visible', 'css.selectors.marker'],
];

/** Whether a browser's `version` supports a feature. For styles a vendor prefix counts, since the bundle adds those. */
function isSupported(statements, version, allowsPrefix) {
  const number = (text) => parseFloat(String(text).replace('≤', ''));
  return [statements].flat().some(({ version_added: added, version_removed: removed, ...terms }) => {
    const isPlain = !terms.flags && !terms.alternative_name && (allowsPrefix || !terms.prefix);
    return isPlain && number(added) <= version && !(number(removed) <= version);
  });
}

function browsersWithout(feature) {
  const compat = feature.split('.').reduce((node, key) => node?.[key], data)?.__compat;
  if (!compat || EXCUSED.some((name) => feature.startsWith(name))) return [];
  return Object.entries({ ...OLDEST, safari_ios: OLDEST.safari })
    .filter(([browser, version]) => !isSupported(compat.support[browser], version, feature.startsWith('css.')))
    .map(([browser, version]) => `${browser} ${version}`);
}

const given = process.argv.slice(2).map((path) => resolve(path));
const entries = given.length ? given : ['main.js', 'service-worker.js', 'main.css'].map((name) => join(SOURCE, name));
const uses = [
  ...scriptFeatures(
    entries.filter((path) => path.endsWith('.js')),
    data,
  ),
];
for (const path of entries.filter((entry) => entry.endsWith('.css'))) {
  uses.push(...styleFeatures((await compileStyles(path, { minify: false })).code));
}

for (const { feature, where } of uses) {
  const lacking = browsersWithout(feature);
  if (lacking.length === 0) continue;
  console.error(`${where}: ${feature} is not in ${lacking.join(', ')}`);
  process.exitCode = 1;
}
