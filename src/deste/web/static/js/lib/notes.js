/** Notes that float over any page, the table too, until they are answered. */

import { el } from "./dom.js";

/** A tap that was on its way to whatever was here before must not land on a new note's button. */
const GUARD_MS = 700;

/** The place for one kind of note. @param {string} kind */
export function notesOf(kind) {
  const all = document.querySelector("#notes") ?? el("div", { id: "notes", role: "status" });
  if (!all.isConnected) document.body.append(all);
  return all.querySelector(`.${kind}`) ?? all.appendChild(el("div", { class: kind }));
}

/** @param {import("./dom.js").Child[]} text @param {HTMLButtonElement[]} buttons */
export function note(text, buttons) {
  const enable = (/** @type {boolean} */ enabled) => {
    for (const each of buttons) each.disabled = !enabled;
  };
  enable(false);
  setTimeout(enable, GUARD_MS, true);
  return el("div", { class: "note" }, el("p", {}, text), el("div", {}, buttons));
}

export function atLiveTable() {
  return document.body.matches(".live");
}
