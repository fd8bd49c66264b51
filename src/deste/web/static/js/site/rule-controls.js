/** A form's control for each kind of rule that a game's descriptor can offer. */

import { el, fill } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** @typedef {{ element: HTMLFieldSetElement, read: () => any, write: (value: any) => void }} Control */

/** A number with no more values than this is picked from a list. */
const SHORT_RANGE = 4;

/** @param {import("../lib/games.js").Game["options"][number]} option @returns {Control} */
export function ruleControl(option) {
  if (option.kind === "whole") return wholeControl(option);
  return option.kind === "switch" ? switchControl(option) : cycleControl(option);
}

/** @param {import("../lib/games.js").Whole} option @returns {Control} */
function wholeControl({ key, label, low, high, hint }) {
  const named = { id: `rule-${key}`, "aria-describedby": hint && `rule-${key}-hint` };
  const values = () => Array.from({ length: high - low + 1 }, (_, index) => el("option", {}, low + index));
  const input =
    high - low < SHORT_RANGE
      ? el("select", named, values())
      : el("input", { ...named, type: "number", inputmode: "numeric", min: low, max: high, required: true });
  const explained = hint && el("p", { class: "hint", id: named["aria-describedby"] }, hint);
  const field = el("div", { class: "field" }, el("label", { for: named.id }, label), input, explained);
  return {
    element: el("fieldset", { role: "none" }, field),
    read: () => Number(input.value),
    write(value) {
      input.value = value;
    },
  };
}

/** @param {import("../lib/games.js").Switch} option @returns {Control} */
function switchControl({ label, on, off }) {
  const box = el("input", { type: "checkbox" });
  return {
    element: el("fieldset", { role: "none" }, el("label", { class: "check" }, box, el("span", {}, label))),
    read: () => (box.checked ? on : off),
    write(value) {
      box.checked = value === on;
    },
  };
}

/** A row of choices, each added or removed with a click. @param {import("../lib/games.js").Cycle} option @returns {Control} */
function cycleControl({ label, choices, most }) {
  /** @type {string[]} */
  let chosen = [];
  const list = el("ol");
  const adders = Object.entries(choices).map(([choice, name]) =>
    chip(`+ ${name}`, t("Add: {direction}", { direction: name }), () => edit([...chosen, choice].slice(0, most))),
  );

  /** @param {string[]} value */
  function write(value) {
    chosen = value;
    const chips = value.map((choice, index) =>
      chip(`${choices[choice]} ×`, t("Remove: {direction}", { direction: choices[choice] }), () => remove(index)),
    );
    fill(list, ...chips.map((each) => el("li", {}, each)));
  }

  /** @param {string[]} value */
  function edit(value) {
    write(value);
    list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {number} index */
  function remove(index) {
    edit(chosen.filter((_, position) => position !== index));
    const left = list.querySelectorAll("button");
    (left[Math.min(index, left.length - 1)] ?? adders[0]).focus();
  }

  const parts = [el("legend", {}, label), list, el("div", { class: "actions" }, adders)];
  // An empty row stands for the last choice alone, which is the one that does nothing.
  const read = () => (chosen.length ? chosen : Object.keys(choices).slice(-1));
  return { element: el("fieldset", { class: "scheme" }, parts), read, write };
}

/** @param {string} text @param {string} label @param {() => void} onclick */
function chip(text, label, onclick) {
  return el("button", { type: "button", class: "button small", "aria-label": label, onclick }, text);
}
