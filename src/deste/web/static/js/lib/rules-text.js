/** Games, rules, clocks and bot levels in words. */

import { chosenRules, games, presetWith } from "./games.js";
import { fillIn, pluralOf, t, tn, tp } from "./i18n.js";

/** @typedef {import("./games.js").Rules} Rules */

/** @param {string} game */
export function gameName(game) {
  return games()[game].title;
}

/** The name that people know these rules by, or else the game's. @param {string} game @param {Rules} rules */
export function matchName(game, rules) {
  const preset = presetWith(game, rules);
  return preset?.on_home ? preset.title : gameName(game);
}

/** @param {string} level */
export function levelName(level) {
  /** @type {Record<string, string>} */
  const names = {
    random: tp("level", "Random"),
    easy: tp("level", "Easy"),
    normal: tp("level", "Normal"),
    expert: tp("level", "Expert"),
  };
  return names[level] ?? level;
}

/** @param {number} turnSeconds */
export function describeClock(turnSeconds) {
  return turnSeconds ? tn("{n} second a turn", "{n} seconds a turn", turnSeconds) : t("No clock");
}

/** The rules that another one makes beside the point. @param {string} game @param {Rules} rules */
export function replacedRules(game, rules) {
  const chosen = chosenRules(game, rules);
  return games()[game].options.flatMap((option) =>
    chosen[option.key] === option.default ? [] : (option.replaces ?? []),
  );
}

/** A table's rules as short phrases, in the order of the game's options. @param {string} game @param {Rules} rules */
export function describeRules(game, rules) {
  const [chosen, replaced] = [chosenRules(game, rules), replacedRules(game, rules)];
  const options = games()[game].options.filter(({ key }) => !replaced.includes(key));
  return options.flatMap((option) => phraseOf(option, chosen[option.key]) ?? []);
}

/** @param {import("./games.js").Game["options"][number]} option @param {any} value */
function phraseOf(option, value) {
  if (option.kind === "switch") return value === option.on ? option.label : undefined;
  if (option.kind === "cycle") {
    const scheme = value.map((/** @type {string} */ choice) => option.choices[choice]).join(", ");
    const repeated = new Set(value).size === 1 ? option.named[value[0]] : undefined;
    return option.named[value.join()] ?? repeated ?? fillIn(option.phrase, { scheme });
  }
  if (!value) return option.zero_phrase;
  const phrase = Array.isArray(option.phrase) ? pluralOf(option.phrase, value) : option.phrase;
  return phrase && fillIn(phrase, { n: value });
}
