/** The score panel, the score sheet, and a hand's breakdown. */

import { drawingOf, inPlay } from "../games/index.js";
import { el, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { arrange, keyed } from "../lib/keyed.js";
import { nameLabel } from "../lib/names.js";
import { hasManyHands } from "./match-length.js";
import { pulse } from "./motion.js";
import { colourOf, seatNames, sidesOf } from "./seating.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").InPlay} InPlay */
/** @typedef {import("./types.js").Row} Row */

/** With a true minus sign. @param {number} points */
export function signed(points) {
  return points < 0 ? `−${-points}` : `+${points}`;
}

/** @param {Scene} scene */
export function drawScores(scene) {
  const sides = inPlay(scene) ? sidesOf(scene) : [];
  const panel = find("#scores");
  panel.dataset.sides = String(sides.length);
  const entries = arrange(
    panel,
    sides.map((side) => keyed([side, seatNames(scene, side), scene.seat], () => emptyEntry(scene, side))),
  );
  if (!inPlay(scene)) return;
  for (const [index, entry] of entries.entries()) drawEntry(entry, scene, sides[index][0]);
  const notes = drawingOf(scene).notes(scene);
  const notesElement = el("div", { class: "notes" }, notes);
  const { sheet, last_hand } = scene.view;
  const identity = [sheet, seatNames(scene, sides.flat())];
  const title = el("h2", {}, t("Hand {number}", { number: sheet.length }));
  arrange(find("#sheet"), [
    ...(hasManyHands(scene) && sheet.length ? [keyed(identity, () => scoreSheet(scene))] : []),
    ...(last_hand
      ? [keyed([identity, last_hand], () => el("div", { class: "last-hand" }, title, breakdown(scene, last_hand)))]
      : []),
    keyed(notesElement.innerHTML, () => notesElement),
  ]);
}

/** @param {Scene} scene @param {number[]} side */
function emptyEntry(scene, side) {
  const own = scene.seat !== null && side.includes(scene.seat);
  return el(
    "li",
    { class: own ? "own" : null, "data-seat": side[0], "data-colour": colourOf(scene, side[0]) },
    el(
      "span",
      { class: "names" },
      side.map((seat) => nameLabel(scene.seats[seat])),
    ),
    el("strong", { class: "score" }),
    el("span", { class: "stats" }),
  );
}

/** @param {HTMLElement} entry @param {InPlay} scene @param {number} seat */
function drawEntry(entry, scene, seat) {
  const score = find(".score", HTMLElement, entry);
  const text = String(scene.view.scores[seat]);
  if (score.textContent !== text) {
    if (score.textContent) pulse(score);
    score.textContent = text;
  }
  const stats = drawingOf(scene).stats(scene, seat);
  arrange(
    find(".stats", HTMLElement, entry),
    stats.map((stat) => keyed(stat, () => statElement(stat))),
  );
}

/** @param {import("./types.js").Stat} stat */
function statElement({ icon: name, count, text }) {
  const short = el("span", { class: "short", "aria-hidden": true }, count);
  return el("span", { class: "stat", "data-stat": name }, icon(name), short, el("span", { class: "long" }, text));
}

/** A table with a column for each side. @param {Scene} scene @param {string} caption @param {Row[]} rows @param {Row[]} totals */
function bySide(scene, caption, rows, totals) {
  const sides = sidesOf(scene);
  /** @param {Row} row */
  const line = ({ label, cells }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, label),
      sides.map(([seat]) => el("td", {}, cells[seat])),
    );
  const names = sides.map((side) =>
    el(
      "th",
      { scope: "col", "data-colour": colourOf(scene, side[0]) },
      side.map((seat) => nameLabel(scene.seats[seat])),
    ),
  );
  return el(
    "table",
    { class: "figures", "aria-label": caption },
    el("thead", {}, el("tr", {}, el("td"), names)),
    el("tbody", {}, rows.map(line)),
    el("tfoot", {}, totals.map(line)),
  );
}

/** @param {InPlay} scene */
function scoreSheet(scene) {
  const hands = scene.view.sheet;
  const rows = hands.map((cells, index) => ({ label: String(index + 1), cells }));
  const totals = scene.seats.map((_, seat) => hands.reduce((sum, hand) => sum + hand[seat], 0));
  const table = bySide(scene, t("Score sheet"), rows, [{ label: t("Total"), cells: totals }]);
  return el("div", { class: "hands", tabindex: 0, role: "group", "aria-label": t("Hand by hand") }, table);
}

/** @param {Scene} scene @param {import("./types.js").HandScore} hand @param {number[]} [totals] */
export function breakdown(scene, hand, totals) {
  const sums = [{ label: t("This hand"), cells: hand.scores }];
  if (totals && hasManyHands(scene)) sums.push({ label: t("Total"), cells: totals });
  return bySide(scene, t("Points of the hand"), drawingOf(scene).breakdown(hand), sums);
}
