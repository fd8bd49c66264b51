/** The table's chat. It lies in the panel on a large screen, and opens in a dialog on a small one. */

import { felt } from "../board/felt.js";
import { announce, attempt, lendToDialog } from "../board/notices.js";
import { personName } from "../board/seating.js";
import { sound } from "../board/sound.js";
import { el, fill, find } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { arrange, button, keyed } from "../lib/keyed.js";
import { introduce } from "./identity.js";
import { request } from "./moves.js";
import { isSilenced, openPerson } from "./player-dialog.js";
import { store } from "./store.js";

/** @typedef {import("../board/types.js").Person} Person */
/** @typedef {{ id: string | number, player: Person, spectator: boolean, text?: string, phrase?: string }} Line */

/** @type {Record<string, string>} */
const PHRASES = {
  hello: t("Hello!"),
  good_luck: t("Good luck!"),
  well_played: t("Well played!"),
  thanks: t("Thanks!"),
  oops: t("Oops!"),
  your_turn: t("Your turn!"),
  good_game: t("Good game!"),
  one_more: t("One more?"),
};
const MOST_LINES = 100;

const chat = find("#chat");
const opener = find("#open-chat");
const form = find("form", HTMLFormElement, chat);
const field = find("input", HTMLInputElement, form);
const [log, phrases, people, join] = [".lines", ".phrases", ".people", ".join"].map((part) =>
  find(part, HTMLElement, chat),
);

/** @type {Line[]} */
let lines = [];

/** @param {Line} line */
function wordsOf({ text, phrase }) {
  return text ?? PHRASES[phrase ?? ""] ?? "";
}

/** @param {Line} line */
function lineElement(line) {
  const watching = line.spectator && el("span", { class: "tag" }, t("Spectator"));
  return el(
    "p",
    {},
    el("bdi", { class: "name" }, personName(line.player)),
    " ",
    watching,
    " ",
    el("bdi", {}, wordsOf(line)),
  );
}

export function drawChat() {
  const { player, freeText, state, spectators } = store;
  form.hidden = !player || !freeText;
  phrases.hidden = !player;
  join.hidden = Boolean(player);
  const count = log.childElementCount;
  const shown = lines.filter((line) => !isSilenced(line.player));
  arrange(
    log,
    shown.map((line) => keyed(line.id, () => lineElement(line))),
  );
  if (count !== shown.length || count === MOST_LINES) log.scrollTop = log.scrollHeight;

  const seated = state?.seats.filter((seat) => seat.kind === "person") ?? [];
  const others = new Map([...lines.map((line) => line.player), ...seated].map((person) => [person.id, person]));
  others.delete(player?.id ?? "");
  const buttons = [...others.values()].map((person) => {
    const name = personName(person);
    const attributes = { class: isSilenced(person) ? "silenced" : null, title: t("Mute, block or report") };
    return keyed([person.id, name, attributes], () => button(name, () => openPerson(person, drawChat), attributes));
  });
  const watching = () => el("span", {}, tn("{n} spectator", "{n} spectators", spectators));
  arrange(people, spectators ? [...buttons, keyed(spectators, watching)] : buttons);
}

/** @param {Line} line */
function callOut(line) {
  const seat = store.state?.seats.findIndex((sitter) => sitter.kind === "person" && sitter.id === line.player.id);
  const bubble = felt.querySelector(`.seat[data-seat="${seat}"] .bubble`);
  const words = el("bdi", {}, wordsOf(line));
  if (bubble) fill(bubble, words);
  setTimeout(() => words.remove(), 4000);
  if (line.player.id === store.player?.id) return;
  announce(`${personName(line.player)}: ${wordsOf(line)}`);
  sound("chat");
  if (!chat.offsetParent) opener.classList.add("unread");
}

/** @param {Line[]} arrived */
export function receiveChat(arrived) {
  const fresh = arrived.filter(({ id }) => !lines.some((line) => line.id === id));
  lines = [...lines, ...fresh].slice(-MOST_LINES);
  drawChat();
  // The history comes before the first word of who is present, and is not news.
  if (store.online) fresh.filter((line) => !isSilenced(line.player)).forEach(callOut);
}

export function setUpChat() {
  /** @param {string} phrase */
  const say = (phrase) => request({ type: "chat", phrase }) && chat.closest("dialog")?.close();
  fill(
    phrases,
    Object.entries(PHRASES).map(([phrase, words]) => button(words, () => say(phrase), { class: "button small" })),
  );
  join.addEventListener("click", () => attempt(introduce));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value.trim();
    if (text && request({ type: "chat", text })) field.value = "";
  });
  opener.addEventListener("click", () => {
    opener.classList.remove("unread");
    lendToDialog(t("Chat"), chat);
    log.scrollTop = log.scrollHeight;
  });
}
