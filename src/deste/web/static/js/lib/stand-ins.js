/** What Safari lacks before iOS 15.4. Only such a browser loads this. */

import { el } from "./dom.js";

/** @type {WeakMap<Element, { backdrop: Element, opener: Element | null }>} */
const opened = new WeakMap();

/** @this {HTMLDialogElement} */
function showModal() {
  const backdrop = el("div", { class: "backdrop" });
  // A real backdrop's events go to its dialog.
  for (const type of ["pointerdown", "pointerup", "click"]) {
    backdrop.addEventListener(type, (event) => this.dispatchEvent(new PointerEvent(type, event)));
  }
  opened.set(this, { backdrop, opener: document.activeElement });
  this.before(backdrop);
  this.setAttribute("role", "dialog");
  this.setAttribute("aria-modal", "true");
  this.toggleAttribute("open", true);
  this.querySelector("button")?.focus();
}

/** @this {HTMLDialogElement} @param {string} [value] */
function close(value) {
  const { backdrop, opener } = opened.get(this) ?? {};
  if (!opened.delete(this)) return;
  if (value !== undefined) this.returnValue = value;
  backdrop?.remove();
  this.removeAttribute("open");
  if (opener instanceof HTMLElement) opener.focus();
  this.dispatchEvent(new Event("close"));
}

/** @this {unknown[]} @param {number} index */
function at(index) {
  return this[index < 0 ? this.length + index : index];
}

export function addStandIns() {
  Object.defineProperty(Array.prototype, "at", { value: at, writable: true, configurable: true });
  const dialogs = Object.getPrototypeOf(document.createElement("dialog"));
  if (dialogs.showModal) return;
  Object.assign(dialogs, { showModal, close });
  Object.defineProperty(dialogs, "open", {
    get() {
      return this.hasAttribute("open");
    },
  });
  globalThis.HTMLDialogElement = dialogs.constructor;
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape")
      [...document.querySelectorAll("dialog")]
        .filter(({ open }) => open)
        .at(-1)
        ?.close();
  });
  addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest('form[method="dialog"] button');
    if (!(button instanceof HTMLButtonElement) || button.type !== "submit") return;
    event.preventDefault();
    button.closest("dialog")?.close(button.value);
  });
}
