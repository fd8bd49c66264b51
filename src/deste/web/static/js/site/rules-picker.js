/** The part of a form that picks a game and its rules (templates/site/rules_picker.html). */

import { el, fill, find } from "../lib/dom.js";
import { chosenRules, games, presetWith } from "../lib/games.js";
import { describeRules, replacedRules } from "../lib/rules-text.js";
import { ruleControl } from "./rule-controls.js";

/** A preset fills the single controls, and those alone decide the rules. */
export class RulesPicker {
  game = "";
  /** @type {Map<string, import("./rule-controls.js").Control>} */
  #controls = new Map();
  #form;

  /** Make it before adding your own listeners, which then see its rules up to date. @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
    form.addEventListener("input", (event) => this.#onInput(/** @type {HTMLInputElement} */ (event.target)));
    // The browser cannot point at a wrong value that is folded away.
    form.addEventListener("invalid", (event) => unfold(/** @type {Element} */ (event.target)), true);
    this.pick(Object.keys(games())[0]);
  }

  /** @returns {import("../lib/games.js").Rules} */
  get rules() {
    return Object.fromEntries([...this.#controls].map(([key, control]) => [key, control.read()]));
  }

  /** Shows this game with its usual rules. @param {string} game */
  pick(game) {
    const { options, presets } = games()[game];
    this.game = game;
    this.#controls = new Map(options.map((option) => [option.key, ruleControl(option)]));
    find(`[name="game"][value="${game}"]`, HTMLInputElement, this.#form).checked = true;
    fill(this.#part(".rule-controls"), ...[...this.#controls.values()].map(({ element }) => element));
    fill(this.#part(".presets"), presets.map(presetChoice));
    this.#write(presets[0].rules);
    this.#update();
  }

  /** @param {HTMLInputElement} input */
  #onInput({ name, value }) {
    if (name === "game") this.pick(value);
    if (name === "preset") this.#write(games()[this.game].presets.find((each) => each.name === value)?.rules ?? {});
    this.#update();
  }

  /** @param {import("../lib/games.js").Rules} rules */
  #write(rules) {
    for (const [key, value] of Object.entries(chosenRules(this.game, rules))) this.#controls.get(key)?.write(value);
  }

  #update() {
    const fixed = replacedRules(this.game, this.rules);
    for (const option of games()[this.game].options) {
      if (option.kind !== "switch" || !option.needs || this.rules[option.key] !== option.on) continue;
      this.#controls.get(option.needs[0])?.write(option.needs[1]);
      fixed.push(option.needs[0]);
    }
    for (const [key, { element }] of this.#controls) element.disabled = fixed.includes(key);
    const preset = presetWith(this.game, this.rules);
    for (const input of this.#part(".presets").querySelectorAll("input")) input.checked = input.value === preset?.name;
    this.#part(".rules-in-words").textContent = describeRules(this.game, this.rules).join(" · ");
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.#form);
  }
}

/** @param {import("../lib/games.js").Preset} preset */
function presetChoice({ name, title }) {
  return el("label", {}, el("input", { type: "radio", name: "preset", value: name }), el("span", {}, title));
}

/** @param {Element} control */
function unfold(control) {
  control.closest("details")?.setAttribute("open", "");
}
