/** Events in words. */

import { el, fill, find } from "../../lib/dom.js";
import { formatDate, formatNumber, t, tn, tp } from "../../lib/i18n.js";
import { describeRules, gameName } from "../../lib/rules-text.js";

/** @typedef {import("../../lib/event-watch.js").Summary} Summary */
/** @typedef {import("../../lib/event-watch.js").RoomEvent} RoomEvent */

/** @type {Record<string, { name: string, about: string }>} */
export const FORMATS = {
  swiss: {
    name: tp("format", "Swiss"),
    about: t("A club night. Each round you meet others who are doing about as well as you."),
  },
  duplicate: {
    name: tp("format", "Duplicate"),
    about: t("Every table gets the same cards, and you are compared with those who held yours."),
  },
  solo: {
    name: tp("format", "Solo"),
    about: t("Everyone plays the same cards against the same bots, once, in their own time."),
  },
};

/** @param {number} number */
export function signed(number) {
  return formatNumber(number, { signDisplay: "exceptZero" });
}

/** @param {string} day as 2030-05-17 */
export function dayName(day) {
  return formatDate(new Date(`${day}T12:00`).getTime(), { time: false });
}

/** @param {Summary} event */
export function aboutEvent({ day, format, game, rules, rounds }) {
  const kind = day ? [dayName(day)] : [FORMATS[format].name, gameName(game)];
  const length = format === "solo" ? [] : [tn("{n} round", "{n} rounds", rounds)];
  // Here "2 players" would be read as the number of entrants.
  const phrases = describeRules(game, rules.players === 2 ? { ...rules, players: 0 } : rules);
  return [...kind, ...length, ...phrases].join(" · ");
}

/** @param {Summary & Partial<RoomEvent>} event */
export function statusOf({ status, format, round, rounds, tables_left, closes_at }) {
  if (status === "over") return t("The event is over");
  if (format === "solo") return t("Open until {time}", { time: formatDate(Date.parse(closes_at ?? "")) });
  if (status === "open") return t("Open for entries");
  return tables_left === 0
    ? t("Round {round} of {rounds} is over", { round, rounds })
    : t("Round {round} of {rounds}", { round, rounds });
}

/** What everyone is waiting for, with a countdown if the next round follows by itself. @param {RoomEvent} event */
export function progressOf({ status, format, tables_left, next_round_in_ms, entrants }) {
  const line = el("span");
  if (status === "over" || format === "solo" || !entrants) return line;
  if (status === "open") return fill(line, tn("{n} player has entered.", "{n} players have entered.", entrants));
  if (tables_left) return fill(line, tn("{n} table is still playing.", "{n} tables are still playing.", tables_left));
  if (next_round_in_ms === null) return fill(line, t("The organiser starts the next round."));
  const startsAt = Date.now() + next_round_in_ms;
  const count = () => {
    const seconds = Math.max(Math.ceil((startsAt - Date.now()) / 1000), 1);
    setTimeout(() => line.isConnected && count(), 1000);
    return fill(line, tn("The next round starts in {n} second.", "The next round starts in {n} seconds.", seconds));
  };
  return count();
}

/** The event that the server put into the page. It also fills the banner's second line. @returns {RoomEvent} */
export function pagesEvent() {
  const event = JSON.parse(find("#event").textContent ?? "");
  find("#about").textContent = aboutEvent(event);
  return event;
}
