// A small virtual DOM. Redraws reuse elements, so focus, typing and touches survive. Strings only ever become text
// nodes: nothing here parses HTML.

/** @import { Child, Props } from '../types.js' */

const PROPERTIES = ['value', 'checked', 'selected'];
const VERBATIM = /\u2068(.*?)\u2069/;
/** @type {WeakMap<Node, { key: string, props?: Record<string, unknown> }>} */
const drawnAs = new WeakMap();

export class Description {
  /**
   * @param {string} selector
   * @param {Props} props
   * @param {Child[]} children
   */
  constructor(selector, props, children) {
    const [tag, ...classes] = selector.split('.');
    this.tag = tag;
    this.classes = classes;
    this.identity = `${selector} ${props.key ?? ''}`;
    this.props = props;
    this.children = children;
  }
}

/** @type {(first: Props | Child) => first is Props} */
const isProps = (first) => first?.constructor === Object;

/**
 * Describes an element, as in `h('button.primary', { onclick }, 'Deal')`.
 * @param {string} selector
 * @param {Props | Child} [first]
 * @param {Child[]} rest
 */
export function h(selector, first, ...rest) {
  return isProps(first) ? new Description(selector, first, rest) : new Description(selector, {}, [first, ...rest]);
}

/** Returns one of the elements of `index.html`. */
export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Marks a name, a letter or a code inside a sentence. A browser does not translate it, and a Hebrew or Arabic name
 * does not reorder the words around it. The marks are Unicode's isolates, which the server keeps out of names.
 */
export const verbatim = (/** @type {unknown} */ text) => `\u2068${text}\u2069`;

/**
 * Turns each `verbatim` part of a text into a <bdi>. One <span> wraps the pieces, so they stay one grid or flex item.
 */
function withVerbatimParts(/** @type {string} */ text) {
  const pieces = text.split(VERBATIM).map((piece, place) => (place % 2 ? h('bdi', { translate: 'no' }, piece) : piece));
  return pieces.length > 1 ? h('span', pieces) : text;
}

/** @type {(child: Child) => (Description | string)[]} */
const flatten = (child) => {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (typeof child === 'number') return [String(child)];
  return child ? [typeof child === 'string' ? withVerbatimParts(child) : child] : [];
};

/** @param {Child} children */
function keyed(children) {
  const seen = new Map();
  return new Map(
    flatten(children).map((child) => {
      const kind = child instanceof Description ? child.identity : '#text';
      seen.set(kind, (seen.get(kind) ?? 0) + 1);
      return [`${kind} ${seen.get(kind)}`, child];
    }),
  );
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 */
function setProp(element, name, value) {
  // A handler's result is dropped, since a stray `false` would cancel its event.
  if (typeof value === 'function') Reflect.set(element, name, (/** @type {Event} */ event) => void value(event));
  else if (name.startsWith('on') || PROPERTIES.includes(name)) Reflect.set(element, name, value ?? null);
  else if (value == null || (value === false && !name.startsWith('aria-'))) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/**
 * @param {HTMLElement} element
 * @param {Description} description
 * @param {Record<string, unknown>} previous
 */
function update(element, { classes, props, children }, previous = {}) {
  const { class: flags = {}, style = {} } = props;
  const names = [...classes, ...Object.keys(flags).filter((name) => flags[name])];
  /** @type {Record<string, unknown>} */
  const plain = { ...props, class: names.join(' ') || null, key: undefined, style: undefined, created: undefined };
  for (const name of Object.keys({ ...previous, ...plain })) {
    if (plain[name] !== previous[name]) setProp(element, name, plain[name]);
  }
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, String(value));
  patch(element, children);
  return plain;
}

/** @param {Description} description */
export function create(description) {
  const element = document.createElement(description.tag);
  update(element, description);
  return element;
}

/**
 * @param {HTMLElement} parent
 * @param {Child} children
 */
export function patch(parent, children) {
  const wanted = keyed(children);
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawnAs.get(node)?.key ?? '';
    if (wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let place = parent.firstChild;
  for (const [key, child] of wanted) {
    const isElement = child instanceof Description;
    const node = kept.get(key) ?? (isElement ? document.createElement(child.tag) : new Text());
    if (!isElement && node.data !== child) node.data = child;
    drawnAs.set(node, { key, props: isElement ? update(node, child, drawnAs.get(node)?.props) : undefined });
    if (node === place) place = node.nextSibling;
    else parent.insertBefore(node, place);
    if (isElement && !kept.has(key)) child.props.created?.(node);
  }
}
