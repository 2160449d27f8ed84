// Finds the features that compiled styles use, named as in MDN's data. Whatever is inside `@supports` is left out.

import postcss from 'postcss';

const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function declarationFeatures({ prop, value }) {
  const plain = value.replace(/"[^"]*"|--[\w-]+|#\w+/g, '');
  const words = all(plain, /(?<![\w.-])([a-z][\w-]*)/g);
  const property = `css.properties.${prop}`;
  const units = all(plain, /\d([a-z]+)/g);
  const unitGroups = { d: 'dynamic', s: 'small', l: 'large' };
  return [
    property,
    ...words.map((word) => `${property}.${word}`),
    ...all(plain, /([\w-]+)\(/g).flatMap((name) => ['', 'color.', 'gradient.'].map((at) => `css.types.${at}${name}`)),
    ...units.map((unit) => {
      if (/^[dsl]v/.test(unit)) return `css.types.length.viewport_percentage_units_${unitGroups[unit[0]]}`;
      return `css.types.length.${unit.startsWith('cq') ? 'container_query_length_units' : unit}`;
    }),

    ...(prop === 'content' && plain.includes('/') ? [`${property}.alt_text`] : []),
  ];
}

/** Returns `{ feature, where }` for each use. Feature names are guessed, and the caller ignores any that MDN lacks. */
export function styleFeatures(css) {
  const uses = [];
  const root = postcss.parse(css);
  root.walkAtRules('supports', (rule) => void rule.remove());
  root.walk((node) => {
    const note = (features, where) => uses.push(...features.map((feature) => ({ feature, where })));
    if (node.type === 'atrule') note([`css.at-rules.${node.name}`], `@${node.name} ${node.params}`);
    if (node.type === 'decl') note(declarationFeatures(node), `${node.parent.selector} { ${node} }`);
    if (node.type === 'rule')
      note(
        all(node.selector, /:([\w-]+)/g).map((name) => `css.selectors.${name}`),
        node.selector,
      );
  });
  return uses;
}
