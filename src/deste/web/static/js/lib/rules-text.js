/** Games, rules, clocks and bot levels in words. */

import { t, tn, tp } from "./i18n.js";

/** @typedef {Record<string, any>} Rules */

export const STANDARD_PASSING = ["left", "right", "across", "none"];

/** @param {string} game */
export function gameName(game) {
  return game === "hearts" ? tp("game", "Hearts") : t("Pişti");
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

/** @param {string} direction */
export function directionName(direction) {
  /** @type {Record<string, string>} */
  const names = {
    left: tp("passing", "left"),
    right: tp("passing", "right"),
    across: tp("passing", "across"),
    none: tp("passing", "no pass"),
  };
  return names[direction] ?? direction;
}

/** @param {number} turnSeconds */
export function describeClock(turnSeconds) {
  return turnSeconds ? tn("{n} second a turn", "{n} seconds a turn", turnSeconds) : t("No clock");
}

/** A table's rules as short phrases: its kind and length, then each house rule. @param {string} game @param {Rules} rules */
export function describeRules(game, rules) {
  const phrases = game === "hearts" ? heartsPhrases(rules) : pistiPhrases(rules);
  return phrases.filter((phrase) => typeof phrase === "string");
}

/** @param {number} target */
function describeLength(target) {
  return target ? tn("To {n} point", "To {n} points", target) : t("One hand");
}

/** @param {Rules} rules */
function pistiPhrases({ players = 2, partners, target = 0, jack_pisti, last_card_pisti = true }) {
  return [
    partners ? t("Partners (eşli)") : tn("{n} player", "{n} players", players),
    describeLength(target),
    jack_pisti && t("Jack on jack is a double pişti"),
    !last_card_pisti && t("No pişti with the last card"),
  ];
}

/** @param {Rules} rules */
function heartsPhrases({ target = 100, passing = STANDARD_PASSING, queen_breaks_hearts, jack_of_diamonds, moon }) {
  return [
    describeLength(target),
    describePassing(passing),
    queen_breaks_hearts && t("The queen of spades breaks hearts"),
    jack_of_diamonds && t("The jack of diamonds is −10"),
    moon === "subtract" && t("The moon subtracts 26"),
  ];
}

/** @param {string[]} passing */
function describePassing(passing) {
  if (passing.join() === STANDARD_PASSING.join()) return t("Standard passing");
  if (passing.every((direction) => direction === "none")) return t("No passing");
  return t("Passing: {scheme}", { scheme: passing.map(directionName).join(", ") });
}
