/** What a puzzle shows of a Pişti position. */

import { chip, chips } from "../../board/cards.js";
import { el } from "../../lib/dom.js";
import { t, tn } from "../../lib/i18n.js";
import { sentence } from "../../lib/keyed.js";

/**
 * @typedef {object} View
 * @property {string | null} top
 * @property {number} pile_size
 * @property {number} deck_size
 * @property {number[]} hand_sizes
 * @property {number[]} hand_points
 * @property {number[]} captured
 * @property {string[]} calls
 * @property {{ seat: number, on: string } | null} claim
 * @property {string | null} bottom
 */
/** @typedef {{ seat: number, view: View, remembered: string[], history: { seat: number | null, card: string }[] }} Question */
/** @typedef {(seat: number) => string} Name */

/** @param {Question} question @param {Name} name */
function middle({ view }, name) {
  const size = tn("{n} card", "{n} cards", view.pile_size);
  if (!view.claim) return view.top ? [{ card: view.top, label: size }] : [];
  return [
    { card: view.claim.on, label: "" },
    { card: null, label: name(view.claim.seat) },
  ];
}

/** @param {Question} question @param {Name} name */
function facts({ seat, view, history, remembered }, name) {
  const seats = view.hand_sizes.map((_, step) => (seat + step) % view.hand_sizes.length);
  /** @param {number[]} numbers */
  const bySeat = (numbers) => seats.map((each) => `${name(each)} ${numbers[each]}`).join(" · ");
  const pile = history.slice(-view.pile_size).map(({ card }) => card);
  return [
    view.pile_size > 1 && !view.claim && sentence(t("Seen in the pile: {cards}"), { cards: chips(pile) }),
    t("Points taken: {points}", { points: bySeat(view.hand_points) }),
    t("Cards taken: {cards}", { cards: bySeat(view.captured) }),
    t("Cards in hand: {cards}", { cards: bySeat(view.hand_sizes) }),
    t("Cards in the deck: {cards}", { cards: view.deck_size }),
    view.bottom && sentence(t("The deck's last card: {card}"), { card: chip(view.bottom) }),
    remembered.length > 0 && sentence(t("Seen in the first pile: {cards}"), { cards: chips(remembered) }),
  ];
}

/** A row for each round of the table. @param {Question} question @param {Name} name */
function order({ view, history }, name) {
  const opening = history.filter(({ seat }) => seat === null).map(({ card }) => card);
  const plays = history.slice(opening.length);
  const players = view.hand_sizes.length;
  const seats = view.hand_sizes.map((_, step) => ((plays[0]?.seat ?? 0) + step) % players);
  const cells = [];
  for (const { seat, card } of plays) {
    // A face-down card that was never shown leaves its place empty.
    while (seats[cells.length % players] !== seat) cells.push(el("td", {}, "?"));
    cells.push(el("td", {}, chip(card)));
  }
  const rows = [];
  while (cells.length) rows.push(el("tr", {}, cells.splice(0, players)));
  const heads = seats.map((seat) => el("th", { scope: "col" }, name(seat)));
  const caption = el("caption", {}, sentence(t("Seen in the first pile: {cards}"), { cards: chips(opening) }));
  return el("table", {}, caption, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, rows));
}

/** @type {import("../../coach/types.js").GameCoach} */
export const coach = {
  task: (/** @type {Question} */ { view }) => {
    if (view.claim) return t("A pişti is claimed. What is the best answer?");
    return view.calls.length ? t("Which card is best, face up or face down?") : t("Which card is best?");
  },
  middle,
  facts,
  order,
  groupsBy: "rank",
};
