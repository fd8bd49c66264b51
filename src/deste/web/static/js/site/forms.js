/** Running what a person asked for, and saying how it went in the nearest `.outcome`. */

import { ApiError } from "../lib/api.js";
import { el, fill, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { url } from "../lib/urls.js";

/** @typedef {() => Promise<unknown>} Action If it gives a string, that is shown as its success. */

/** @type {WeakSet<object>} */
const busy = new WeakSet();

/** @param {HTMLElement} area @param {{ error?: string, success?: string }} outcome */
export function report(area, { error = "", success = "" }) {
  const shown = find(error ? ".error" : ".success", HTMLElement, area);
  find(".error", HTMLElement, area).textContent = error;
  find(".success", HTMLElement, area).textContent = success;
  return shown;
}

/**
 * @param {HTMLElement} area
 * @param {Action} action
 * @param {object} [control] runs one action at a time, so that a double click does it once
 */
export async function attempt(area, action, control = {}) {
  if (busy.has(control)) return;
  busy.add(control);
  report(area, {});
  try {
    const success = await action();
    if (typeof success === "string") report(area, { success }).scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    report(area, { error: error.message }).scrollIntoView({ block: "nearest" });
  } finally {
    busy.delete(control);
  }
}

/** Leaves the page. It never settles, so the action that awaits it stays busy. @param {string} path @returns {Promise<never>} */
export function goTo(path) {
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  location.assign(url(path));
  return new Promise(() => {});
}

/**
 * Handles a form, if this page has it.
 * @param {string} selector
 * @param {(fields: Record<string, string>, form: HTMLFormElement) => Promise<unknown>} action
 */
export function onSubmit(selector, action) {
  const form = document.querySelector(selector);
  if (!(form instanceof HTMLFormElement)) return;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(form, () => action(fieldsOf(form), form), form);
  });
}

/** @param {HTMLElement} area @param {string} label @param {Action} action @param {string} [style] */
export function actionButton(area, label, action, style = "") {
  const button = el("button", { type: "button", class: `button small ${style}` }, label);
  button.addEventListener("click", () => attempt(area, action, button));
  return button;
}

/**
 * A form in a dialog. It gives its fields, or null if it was cancelled.
 * @param {string} question @param {import("../lib/dom.js").Child[]} content @param {string} yes
 * @param {{ style?: string, cancel?: boolean }} [options]
 * @returns {Promise<Record<string, string> | null>}
 */
export function asked(question, content, yes, { style = "danger", cancel = true } = {}) {
  const dialog = el("dialog", { class: "sheet", "aria-labelledby": "question" });
  const buttons = el(
    "div",
    { class: "actions" },
    cancel && el("button", { type: "button", class: "button", onclick: () => dialog.close() }, t("Cancel")),
    el("button", { class: `button ${style}`, value: "yes" }, yes),
  );
  const form = el(
    "form",
    { method: "dialog" },
    el("h2", { id: "question" }, question),
    el("div", { class: "scroll stack" }, content),
    el("div", { class: "sheet-end" }, buttons),
  );
  document.body.append(fill(dialog, form));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes" ? fieldsOf(form) : null);
    });
  });
}

/** Asks before something that cannot be undone. @param {string} question @param {string} consequence @param {string} yes */
export async function confirmed(question, consequence, yes) {
  return (await asked(question, [el("p", {}, consequence)], yes)) !== null;
}

/** @param {string} label @param {HTMLElement} control it needs a name */
export function labelled(label, control) {
  control.id = `asked-${control.getAttribute("name")}`;
  return el("div", { class: "field" }, el("label", { for: control.id }, label), control);
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}
