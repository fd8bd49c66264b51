/** Redrawing that leaves unchanged elements alone, so that they keep their focus and their animations. */

import { el } from "./dom.js";

/** @typedef {{ key: string, make: () => HTMLElement }} Keyed an element, kept for as long as its key is */

/** @type {WeakMap<Element, string>} */
const keys = new WeakMap();

/** @param {unknown} identity everything that the element shows @param {() => HTMLElement} make */
export function keyed(identity, make) {
  return { key: JSON.stringify(identity), make };
}

/** Makes these parts the parent's children. @param {Element} parent @param {Keyed[]} parts */
export function arrange(parent, parts) {
  const wanted = new Set(parts.map(({ key }) => key));
  /** @type {Map<string, HTMLElement>} */
  const kept = new Map();
  for (const child of [...parent.children]) {
    const key = keys.get(child);
    if (key !== undefined && wanted.has(key) && child instanceof HTMLElement) kept.set(key, child);
    else child.remove();
  }
  return parts.map(({ key, make }, index) => {
    const element = kept.get(key) ?? make();
    keys.set(element, key);
    if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
    return element;
  });
}

/** A translated sentence with elements in its placeholders. @param {string} template @param {Record<string, Node | string | number>} values */
export function sentence(template, values) {
  const parts = template.split(/\{(\w+)\}/);
  return el(
    "span",
    {},
    parts.map((part, index) => (index % 2 ? values[part] : part)),
  );
}

/** @param {string} label @param {() => unknown} onclick @param {import("./dom.js").Attributes} [attributes] */
export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", class: "button", onclick, ...attributes }, label);
}
