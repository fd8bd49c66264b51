/** The usual ways to play. Those with a pool can be rated. */

import { STANDARD_PASSING } from "../lib/rules-text.js";

/** @typedef {{ game: string, rules: import("../lib/rules-text.js").Rules, pool?: string }} Preset */

const PISTI = { players: 2, partners: false, target: 0, jack_pisti: false, last_card_pisti: true };
const HEARTS = {
  target: 100,
  passing: STANDARD_PASSING,
  queen_breaks_hearts: false,
  jack_of_diamonds: false,
  moon: "add",
};

/** @type {Record<string, Preset>} */
export const PRESETS = {
  classic: { game: "pisti", rules: PISTI, pool: "pisti" },
  partners: { game: "pisti", rules: { ...PISTI, players: 4, partners: true, target: 151 }, pool: "pisti_partners" },
  four: { game: "pisti", rules: { ...PISTI, players: 4 } },
  three: { game: "pisti", rules: { ...PISTI, players: 3 } },
  standard: { game: "hearts", rules: HEARTS, pool: "hearts" },
  jack: { game: "hearts", rules: { ...HEARTS, jack_of_diamonds: true } },
};

/** Each game's own name is also the pool of its plainest rules. @param {string | undefined} pool */
export function presetOfPool(pool) {
  return Object.values(PRESETS).find((preset) => preset.pool === pool) ?? PRESETS.classic;
}

/** @param {string} game @param {Preset["rules"]} rules @returns {string | undefined} */
export function presetName(game, rules) {
  /** @param {Preset} preset */
  const fits = (preset) => Object.entries(preset.rules).every(([key, value]) => String(rules[key]) === String(value));
  return Object.keys(PRESETS).find((name) => PRESETS[name].game === game && fits(PRESETS[name]));
}
