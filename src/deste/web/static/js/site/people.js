/** Names as every list shows them: an account links to its profile, and a guest or a bot is marked as one. */

import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { bareName, isProgram, ratingText } from "../lib/names.js";
import { levelName } from "../lib/rules-text.js";
import { url } from "../lib/urls.js";

/** @param {string} text @param {string} [style] */
export function tag(text, style = "") {
  return el("span", { class: `tag ${style}` }, text);
}

/** @param {import("./types.js").Person} person @param {string | number | null} [note] */
export function personLabel(person, note) {
  const { name, guest } = person;
  const mark = isProgram(person) ? t("bot") : guest ? t("guest") : null;
  if (name === null) return label(el("i", {}, t("Deleted player")), null, note);
  if (guest) return label(el("bdi", {}, name), mark, note);
  return label(el("a", { href: url(`/players/${encodeURIComponent(name)}`) }, el("bdi", {}, name)), mark, note);
}

/** @param {import("./types.js").Seat} seat @param {string | number} [note] shown in place of the rating */
export function seatLabel(seat, note) {
  if (seat.kind === "open") return el("span", { class: "vacant" }, t("Open seat"));
  if (seat.kind === "bot" && seat.first) {
    const holder = personLabel(seat.first, note);
    holder.append(" ", tag(t("a bot took over"), "plain"));
    return holder;
  }
  if (seat.kind === "bot") return label(`${bareName(seat)} · ${levelName(seat.level)}`, t("bot"), note);
  return personLabel(seat, note ?? ratingText(seat));
}

/** @param {Node | string} name @param {string | null} mark @param {string | number | null} [note] */
function label(name, mark, note) {
  const marked = mark ? [" ", tag(mark, "plain")] : [];
  const noted = note === null || note === undefined ? [] : [" ", el("small", {}, note)];
  return el("span", { class: "person" }, name, marked, noted);
}
