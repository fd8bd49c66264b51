/** One table in a list: who sits there, and its rules in words. */

import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { describeClock, describeRules, gameName } from "../lib/rules-text.js";
import { url } from "../lib/urls.js";
import { seatLabel, tag } from "./people.js";

/** @typedef {import("./types.js").Table} Table */

/** @param {Table} table @param {HTMLElement} action @param {{ named?: boolean }} [options] `named` where games are mixed */
export function tableRow(table, action, { named = false } = {}) {
  const seats = el(
    "div",
    { class: "people" },
    table.seats.map((seat) => seatLabel(seat)),
  );
  const words = [...describeRules(table.game, table.rules), describeClock(table.turn_seconds)];
  if (named && table.status === "waiting") words.unshift(t("Waiting for players"));
  const rules = el(
    "p",
    { class: "hint" },
    named && [el("strong", {}, gameName(table.game)), " "],
    table.rated ? tag(t("Rated"), "good") : tag(t("Unrated"), "plain"),
    ...(table.listed ? [] : [" ", tag(t("Private table"), "plain")]),
    words.flatMap((phrase, index) => [" ", el("span", {}, phrase, index < words.length - 1 && " ·")]),
  );
  return el("li", { class: "row table-row" }, seats, rules, action);
}

/** @param {Table} table @param {string} label @param {string} [style] */
export function tableLink(table, label, style = "") {
  return el("a", { class: `button small ${style}`, href: url(`/t/${table.id}`) }, label);
}
