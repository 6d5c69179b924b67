// Finding and making the page's elements.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [parent]
 * @returns {T}
 */
export function find(selector, type, parent = document) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} at ${selector}`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} [parent]
 */
export function inputs(selector, parent = document) {
  return /** @type {HTMLInputElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * @param {string} tag
 * @param {string} textContent
 */
export function element(tag, textContent, className = "") {
  return Object.assign(document.createElement(tag), { textContent, className });
}

/** @param {string} selector of a template */
export function instantiate(selector) {
  const model = find(selector, HTMLTemplateElement).content.firstElementChild;
  return /** @type {HTMLElement} */ (model?.cloneNode(true));
}

/**
 * A function that sets an element's text, and leaves the page alone if it is the same.
 * @param {string} selector
 */
export function textOf(selector) {
  const node = find(selector, HTMLElement).appendChild(new Text());
  let shown = "";
  return (/** @type {string} */ text) => {
    if (text !== shown) node.data = shown = text;
  };
}
