/** What whoever holds a seat is called, at the table, in the result, in the replay and in lists. */

import { el, staticUrl, svg } from "./dom.js";
import { t, tp } from "./i18n.js";
import { icon } from "./icons.js";

/** @typedef {{ name: string | null, bot?: boolean, program?: boolean }} Named */
/** @typedef {({ kind: "person" } & Named) | { kind: "bot", persona?: number } | { kind: "open" }} Sitter */

/** The coffee house's regulars, by the `persona` that the server gives a bot. Their faces are in img/faces.svg. */
const BOT_NAMES = [
  tp("bot name", "Rıza Usta"),
  tp("bot name", "Ayşe Abla"),
  tp("bot name", "Asan Ata"),
  tp("bot name", "Aida"),
  tp("bot name", "Çaycı Ali"),
  tp("bot name", "Vera"),
  tp("bot name", "Kaptan"),
  tp("bot name", "Meryem"),
];

/** A bot account, or a seat that a program plays for someone. @param {Named} person */
export function isProgram({ bot, program }) {
  return Boolean(bot || program);
}

/** @param {Sitter} sitter */
function isBot(sitter) {
  return sitter.kind === "bot" || (sitter.kind === "person" && isProgram(sitter));
}

/** @param {Named} person */
export function personName(person) {
  return sitterName({ ...person, kind: "person" });
}

/** A provisional rating has a question mark. @param {{ rating?: number | null, provisional?: boolean }} person */
export function ratingText({ rating, provisional }) {
  return typeof rating === "number" ? `${rating}${provisional ? "?" : ""}` : null;
}

/** The name alone. Whoever shows a bot's must mark it as one. @param {Sitter} sitter */
export function bareName(sitter) {
  if (sitter.kind === "person") return sitter.name ?? t("Deleted player");
  return sitter.kind === "bot" ? BOT_NAMES[sitter.persona ?? 0] : t("Open seat");
}

/** For a sentence. @param {Sitter} sitter */
export function sitterName(sitter) {
  return isBot(sitter) ? t("{name} (bot)", { name: bareName(sitter) }) : bareName(sitter);
}

/** For a tight place: a long name is shortened, but keeps a guest's number or a bot's mark. @param {Sitter} sitter */
export function nameLabel(sitter) {
  const [, words, number] = bareName(sitter).match(/^(.+?)( \d{1,5})?$/s) ?? [];
  const mark = isBot(sitter) && el("span", { role: "img", "aria-label": t("bot") }, icon("bot"));
  const attributes = { class: "name label", title: sitterName(sitter) };
  return el("bdi", attributes, el("span", {}, words), number && el("span", {}, number), mark);
}

/** @param {{ persona?: number }} bot */
export function botFace({ persona = 0 }) {
  const picture = svg("use", { href: `${staticUrl("img/faces.svg")}#face-${persona}` });
  return svg("svg", { class: "portrait", viewBox: "0 0 48 48", "aria-hidden": true }, picture);
}
