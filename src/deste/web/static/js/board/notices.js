/** The ways in which the table speaks: to a screen reader, in a passing note, in big letters, and in a dialog. */

import { ApiError } from "../lib/api.js";
import { el, fill, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";

/** @param {Element} holder @param {HTMLElement} notice @param {number} ms */
function showFor(holder, notice, ms) {
  fill(holder, notice);
  setTimeout(() => notice.remove(), ms);
}

/** @param {string} text */
export function announce(text) {
  const line = el("p", {}, text);
  find("#announcer").append(line);
  // Lines that stayed would be a list of past cards, which the table does not offer.
  setTimeout(() => line.remove(), 3000);
}

/** @param {string} text */
export function tell(text) {
  // A modal dialog covers the page, and hides it from screen readers.
  const dialogNote = [...document.querySelectorAll("dialog[open] .dialog-note")].at(-1);
  if (dialogNote) return void fill(dialogNote, el("p", { class: "notice" }, text));
  showFor(find("#note"), el("p", {}, text), 2500 + 40 * text.length);
}

export function clearNote() {
  fill(find("#note"));
}

/** Runs a request. If it is refused, tells the player and gives null. @template T @param {() => Promise<T>} request */
export async function attempt(request) {
  try {
    return await request();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    tell(error.message);
    return null;
  }
}

/** A pişti, a mars or a moon. @param {string} title @param {string} detail */
export function moment(title, detail) {
  showFor(find("#moment"), el("div", {}, el("strong", {}, title), el("span", {}, detail)), 1500);
  announce(`${title} ${detail}`);
}

/** @param {string} title @param {(import("../lib/dom.js").Child | import("../lib/dom.js").Child[])[]} content */
export function openDialog(title, ...content) {
  const close = { type: "button", class: "tool", "aria-label": t("Close"), onclick: () => dialog.close() };
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: "sheet", "aria-label": title, onclose: () => dialog.remove() },
    el("div", { class: "dialog-head" }, el("h2", {}, title), el("button", close, icon("close"))),
    el("div", { class: "dialog-note", role: "alert" }),
    el("div", { class: "dialog-body" }, ...content),
  );
  /** @param {MouseEvent} event */
  const isOutside = ({ clientX, clientY }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return clientX < left || clientX > right || clientY < top || clientY > bottom;
  };
  // It closes on the click, which would otherwise fall on what lies beneath. A drag that began inside selects text.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedOutside = isOutside(event);
  });
  dialog.addEventListener("click", (event) => pressedOutside && event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Shows part of the page in a dialog, and puts it back afterwards. @param {string} title @param {HTMLElement} part */
export function lendToDialog(title, part) {
  const home = part.parentElement;
  const dialog = openDialog(title, part);
  dialog.addEventListener("close", () => home?.append(part));
  return dialog;
}
