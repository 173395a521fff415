// Builds elements and patches the page with them. Strings only ever become text nodes, never markup.

const SVG = ['svg', 'path'];
/** What a field holds now, as opposed to its attributes. */
const LIVE = ['value', 'checked'];

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h('button.primary', { onclick }, 'Go')`. False and missing attributes and children are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const node = SVG.includes(tag) ? document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag);
  const { class: more = [], ...attributes } = children[0]?.constructor === Object ? children.shift() : {};
  const names = present([classes, more]);
  if (names.length) node.setAttribute('class', names.join(' '));
  node.append(...present(children));
  node.props = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on') || LIVE.includes(name)) node[name] = node.props[name] = value;
    else if (name.startsWith('aria-') && typeof value === 'boolean') node.setAttribute(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? '' : value);
  }
  return node;
}

/** Makes an element hold these children, keeping the nodes that it can so that focus and typing survive. */
export function patch(parent, ...children) {
  const wanted = present(children);
  wanted.forEach((next, at) => {
    // A node with an id is found wherever it has moved to.
    const rest = next.id ? [...parent.childNodes].slice(at) : [parent.childNodes[at]];
    const found = rest.findIndex((old) => old?.nodeName === next.nodeName && old.id === next.id);
    if (found < 0) return parent.insertBefore(next, parent.childNodes[at] ?? null);
    rest.slice(0, found).forEach((old) => old.remove());
    morph(rest[found], next);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function morph(old, next) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== next.data) old.data = next.data;
    return;
  }
  for (const { name } of [...old.attributes]) {
    // Whether a <details> is open is the reader's choice.
    if (!next.hasAttribute(name) && name !== 'open') old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, [...next.childNodes]);
  for (const name in { ...old.props, ...next.props }) {
    const isBeingEdited = name === 'value' && old === document.activeElement;
    if (!isBeingEdited) old[name] = next.props[name] ?? null;
  }
  old.props = next.props;
}
