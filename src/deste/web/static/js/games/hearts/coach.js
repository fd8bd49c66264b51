/** What a puzzle shows of a Hearts position. */

import { chip, chips } from "../../board/cards.js";
import { el } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { sentence } from "../../lib/keyed.js";

/** @typedef {{ seat: number, card: string }} Play */
/** @typedef {{ phase: string, direction: string, trick: Play[], taken: number[], passed: string[], received: string[], hearts_broken: boolean }} View */
/** @typedef {{ seat: number, view: View, history: Play[] }} Question */
/** @typedef {(seat: number) => string} Name */

/** @param {Question} question */
function seatsFromOwn({ seat }) {
  return [0, 1, 2, 3].map((step) => (seat + step) % 4);
}

/** @param {Question} question @param {Name} name */
function facts(question, name) {
  const { seat, view } = question;
  const offset = { left: 1, across: 2, right: 3 }[view.direction];
  const pass = offset && t("The pass goes to: {player}", { player: name((seat + offset) % 4) });
  if (view.phase === "pass") return [pass];
  const taken = seatsFromOwn(question).map((each) => `${name(each)} ${view.taken[each]}`);
  const cards = { passed: chips(view.passed), received: chips(view.received) };
  return [
    t("Points taken: {points}", { points: taken.join(" · ") }),
    view.hearts_broken ? t("Hearts are broken.") : t("Hearts are not broken yet."),
    pass,
    pass && sentence(t("You passed {passed} and received {received}."), cards),
  ];
}

/** @param {Question} question @param {Name} name */
function order(question, name) {
  const seats = seatsFromOwn(question);
  const rows = [];
  for (let start = 0; start < question.history.length; start += 4) {
    const trick = question.history.slice(start, start + 4);
    const cells = seats.map((seat) => {
      const play = trick.find((each) => each.seat === seat);
      return el("td", {}, play && chip(play.card), play === trick[0] && el("small", {}, ` ${t("led")}`));
    });
    rows.push(el("tr", {}, cells));
  }
  const heads = seats.map((seat) => el("th", { scope: "col" }, name(seat)));
  return el("table", {}, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, rows));
}

/** @type {import("../../coach/types.js").GameCoach} */
export const coach = {
  task: (/** @type {Question} */ { view }) => {
    if (view.phase === "pass") return t("Which of these passes is best?");
    return view.trick.length ? t("Which card is best?") : t("Which card is the best lead?");
  },
  middle: (/** @type {Question} */ { view }, name) => view.trick.map(({ seat, card }) => ({ card, label: name(seat) })),
  facts,
  order,
  groupsBy: "suit",
};
