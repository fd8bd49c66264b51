/** A player's finished matches, each with a link to its replay. */

import { el, find } from "../lib/dom.js";
import { formatDate, t, tp } from "../lib/i18n.js";
import { matchName } from "../lib/rules-text.js";
import { url } from "../lib/urls.js";
import { challengeButton } from "./challenge-dialog.js";
import { attempt } from "./forms.js";
import { pagedList, row } from "./lists.js";
import { seatLabel, tag } from "./people.js";

/** @typedef {import("./types.js").Match} Match */

/** @param {Match} match */
function outcome({ place, seats, rules }) {
  if (seats.every((seat) => seat.place === 1)) return tag(tp("result", "Draw"), "plain");
  if (place === 1) return tag(tp("result", "Win"), "good");
  const sides = rules.partners ? 2 : seats.length;
  return sides > 2 ? tag(t("Place {place}", { place }), "plain") : tag(tp("result", "Loss"), "bad");
}

/** @param {number} change */
function signed(change) {
  return change < 0 ? `−${-change}` : `+${change}`;
}

/** @param {Match} match @param {HTMLElement | false} [action] beside the replay's link */
export function matchRow(match, action = false) {
  const { id, game, rules, listed, mars, rating_change, seats, finished_at } = match;
  const summary = el(
    "p",
    { class: "people" },
    el("strong", {}, matchName(game, rules)),
    outcome(match),
    mars && tag(t("Mars")),
    match.void && tag(t("void"), "plain"),
    rating_change !== null && el("span", {}, t("Rating {change}", { change: signed(rating_change) })),
  );
  const players = el(
    "div",
    { class: "people" },
    seats.map((seat) => seatLabel(seat, seat.score)),
  );
  const when = el("p", { class: "hint" }, formatDate(finished_at), !listed && ` · ${t("Private table")}`);
  const replay = id !== null && el("a", { class: "button small", href: url(`/replay/${id}`) }, t("Replay"));
  return row([summary, players, when], action ? el("div", { class: "actions" }, replay, action) : replay);
}

/** With a button to challenge whoever else played it. @param {Match} match */
function historyRow(match) {
  const others = match.seats
    .flatMap((seat) => (seat.kind === "person" ? seat : (seat.kind === "bot" && seat.first) || []))
    .filter((person) => person.name !== null && person.id !== document.body.dataset.player);
  return matchRow(match, others.length > 0 && challengeButton(others, match));
}

/** @param {string} path */
export function showHistory(path) {
  const area = find("#history");
  attempt(area, pagedList(area, { path, items: "matches", cursor: "before", draw: historyRow }));
}
