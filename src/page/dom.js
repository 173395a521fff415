// Builds elements and patches the page with them. Strings only ever become text nodes, never markup.

/** @typedef {Node | string | number | boolean | null | undefined | unknown[]} Child */
/**
 * @template {string} S
 * @typedef {S extends `${infer Tag}.${string}` ? Built<Tag> : S extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[S] : Element} Built
 */

const SVG = ['svg', 'path'];
/** Set as properties: what a field holds now, and a style, which the page's security policy refuses as an attribute. */
const LIVE = ['value', 'checked', 'style'];

/** The handlers and live values that each element was built with. @type {WeakMap<Node, Record<string, unknown>>} */
const props = new WeakMap();

/** @param {unknown[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.flat(Infinity).filter((child) => child || child === 0));

/**
 * `h('button.primary', { onclick }, 'Go')`. False and missing attributes and children are left out.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {(Child | Record<string, unknown>)[]} children
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const node = SVG.includes(tag) ? document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag);
  const { class: more, ...attributes } = /** @type {Record<string, unknown>} */ (children[0]?.constructor === Object ? children.shift() : {});
  const names = present([classes, more]);
  if (names.length) node.setAttribute('class', names.join(' '));
  node.append(...present(children));
  /** @type {Record<string, unknown>} */
  const own = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on') || LIVE.includes(name)) own[name] = name === 'style' ? value || '' : value;
    else if (name.startsWith('aria-') && typeof value === 'boolean') node.setAttribute(name, `${value}`);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? '' : `${value}`);
  }
  props.set(node, own);
  return /** @type {Built<Selector>} */ (/** @type {Element} */ (Object.assign(node, own)));
}

/** The field that an event came from. @param {Event} event */
export const fieldOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/**
 * Makes an element hold these children, keeping the nodes that it can so that focus and typing survive.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  const wanted = /** @type {Element[]} */ (present(children));
  wanted.forEach((next, at) => {
    // A node with an id is found wherever it has moved to.
    const rest = /** @type {Element[]} */ ([...parent.childNodes].slice(at, next.id ? undefined : at + 1));
    const found = rest.findIndex((old) => old.nodeName === next.nodeName && old.id === next.id);
    if (found < 0) return parent.insertBefore(next, parent.childNodes[at] ?? null);
    rest.slice(0, found).forEach((old) => old.remove());
    morph(rest[found], next);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * @param {Element} old
 * @param {Element} next
 */
function morph(old, next) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes]) {
    // Whether a <details> is open is the reader's choice.
    if (!next.hasAttribute(name) && name !== 'open') old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value && name !== 'style') old.setAttribute(name, value);
  }
  patch(old, [...next.childNodes]);
  const [had, has] = [old, next].map((node) => props.get(node) ?? {});
  for (const name in { ...had, ...has }) {
    // Typing that the page has not taken in yet is left alone.
    const isBeingEdited = name === 'value' && old === document.activeElement && old.nodeName === 'INPUT' && had.value === has.value;
    if (!isBeingEdited && Reflect.get(old, name) !== has[name]) Reflect.set(old, name, has[name] ?? null);
  }
  props.set(old, has);
}
