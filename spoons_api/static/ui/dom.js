// Describes elements, and patches the page to match. Elements are kept, so focus, typing and touches survive a redraw.
// Strings only ever become text nodes: nothing here parses HTML.

const PROPERTIES = ['value', 'checked', 'selected'];
const drawnAs = new WeakMap();

/**
 * `h('button.primary', { onclick }, 'Deal')`. Props are attributes, apart from `on...` handlers, `class` (names to
 * booleans), `style` (properties to values), `key` (identity among siblings) and `created` (given the new element).
 */
export function h(selector, ...children) {
  const first = children[0];
  const props = first?.constructor === Object ? children.shift() : {};
  return new Description(selector, props, children);
}

class Description {
  constructor(selector, props, children) {
    Object.assign(this, { selector, props, children });
  }
}

function keyed(children) {
  const seen = new Map();
  return children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => {
      const kind = child instanceof Description ? `${child.selector} ${child.props.key ?? ''}` : '#text';
      seen.set(kind, (seen.get(kind) ?? 0) + 1);
      return [`${kind} ${seen.get(kind)}`, child];
    });
}

function setProp(element, name, value) {
  // A handler's result is dropped, since a stray `false` would cancel its event.
  if (name.startsWith('on')) element[name] = value ? (event) => void value(event) : null;
  else if (PROPERTIES.includes(name)) element[name] = value ?? null;
  else if (value == null || (value === false && !name.startsWith('aria-'))) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

function update(element, { selector, props, children }, previous = {}) {
  const { key, created, class: flags = {}, style = {}, ...plain } = props;
  const classes = [...selector.split('.').slice(1), ...Object.keys(flags).filter((name) => flags[name])];
  plain.class = classes.join(' ') || null;
  for (const name of Object.keys({ ...previous, ...plain })) {
    if (plain[name] !== previous[name]) setProp(element, name, plain[name]);
  }
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  patch(element, children);
  return plain;
}

export function create(description) {
  const element = document.createElement(description.selector.split('.')[0]);
  update(element, description);
  return element;
}

export function patch(parent, children) {
  const wanted = new Map(keyed(children));
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawnAs.get(node)?.key;
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let place = parent.firstChild;
  for (const [key, child] of wanted) {
    const isElement = child instanceof Description;
    const node = kept.get(key) ?? (isElement ? document.createElement(child.selector.split('.')[0]) : new Text());
    if (!isElement && node.data !== String(child)) node.data = child;
    drawnAs.set(node, { key, props: isElement && update(node, child, drawnAs.get(node)?.props) });
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
    if (isElement && !kept.has(key)) child.props.created?.(node);
  }
}
