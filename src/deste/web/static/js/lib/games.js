/** The games' descriptors, which the server puts into every page in its language (web/pages/game_data.py). */

import { find } from "./dom.js";

/** @typedef {Record<string, any>} Rules */
/** @typedef {{ key: string, label: string, default: any, replaces?: string }} Option */
/** @typedef {Option & { kind: "whole", low: number, high: number, hint?: string, phrase?: string | string[], zero_phrase?: string }} Whole */
/** @typedef {Option & { kind: "switch", on: boolean | string, off: boolean | string, needs?: [string, number] }} Switch */
/** @typedef {Option & { kind: "cycle", choices: Record<string, string>, most: number, phrase: string, named: Record<string, string> }} Cycle */
/** @typedef {{ name: string, title: string, rules: Rules, pool: string | null, on_home: boolean }} Preset */

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {number} players unless a rule named `players` says otherwise
 * @property {boolean} draws_seats
 * @property {(Whole | Switch | Cycle)[]} options
 * @property {Whole[]} points
 * @property {Preset[]} presets
 */

/** @type {Record<string, Game> | undefined} */
let described;

/** @returns {Record<string, Game>} */
export function games() {
  described ??= JSON.parse(find("#games").textContent ?? "");
  return described ?? {};
}

/** A value for each rule that a host chooses, and for no other. @param {string} game @param {Rules} rules @returns {Rules} */
export function chosenRules(game, rules) {
  return Object.fromEntries(games()[game].options.map((option) => [option.key, rules[option.key] ?? option.default]));
}

/** @param {string} game @param {Rules} rules @returns {number} */
export function playerCount(game, rules) {
  return rules.players ?? games()[game].players;
}

/** The preset that has exactly these rules. @param {string} game @param {Rules} rules */
export function presetWith(game, rules) {
  const wanted = JSON.stringify(chosenRules(game, rules));
  return games()[game].presets.find((preset) => JSON.stringify(chosenRules(game, preset.rules)) === wanted);
}

/** Every game's presets. */
export function allPresets() {
  return Object.entries(games()).flatMap(([game, { presets }]) => presets.map((preset) => ({ game, ...preset })));
}
