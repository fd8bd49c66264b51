/** Builds any passing scheme for Hearts: a row of directions, each added or removed with a click. */

import { el, fill, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { directionName, STANDARD_PASSING } from "../lib/rules-text.js";

const LONGEST = 100;

export class PassingEditor {
  /** @type {string[]} */
  #scheme = [];
  #list = find("#passing");
  #adders = find("#passing-add");

  constructor() {
    const buttons = STANDARD_PASSING.map((direction) => {
      const name = directionName(direction);
      const add = () => this.#edit([...this.#scheme, direction].slice(0, LONGEST));
      return chip(`+ ${name}`, t("Add: {direction}", { direction: name }), add);
    });
    fill(this.#adders, buttons);
  }

  /** With every direction removed, no cards are passed. */
  get scheme() {
    return this.#scheme.length ? this.#scheme : ["none"];
  }

  set scheme(scheme) {
    this.#scheme = scheme;
    const chips = scheme.map((direction, index) => {
      const name = directionName(direction);
      return el(
        "li",
        {},
        chip(`${name} ×`, t("Remove: {direction}", { direction: name }), () => this.#remove(index)),
      );
    });
    fill(this.#list, chips);
  }

  /** @param {number} index */
  #remove(index) {
    this.#edit(this.#scheme.filter((_, position) => position !== index));
    const left = this.#list.querySelectorAll("button");
    (left[Math.min(index, left.length - 1)] ?? this.#adders.querySelector("button"))?.focus();
  }

  /** @param {string[]} scheme */
  #edit(scheme) {
    this.scheme = scheme;
    this.#list.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** @param {string} text @param {string} label @param {() => void} onclick */
function chip(text, label, onclick) {
  return el("button", { type: "button", class: "button small", "aria-label": label, onclick }, text);
}
