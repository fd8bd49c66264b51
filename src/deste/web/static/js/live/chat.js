/** The table's chat. It lies in the panel on a large screen, and opens in a dialog on a small one. */

import { speak } from "../board/felt.js";
import { announce, attempt, lendToDialog } from "../board/notices.js";
import { sound } from "../board/sound.js";
import { el, fill, find } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { arrange, button, keyed } from "../lib/keyed.js";
import { personName } from "../lib/names.js";
import { PHRASES } from "../lib/phrases.js";
import { oneAtATime } from "../lib/taps.js";
import { introduce } from "./identity.js";
import { isSilenced, openPerson } from "./player-dialog.js";

/** @typedef {import("./page.js").LivePage} LivePage */
/** @typedef {import("../board/types.js").Person} Person */
/** @typedef {{ id: string | number, player: Person, spectator: boolean, text?: string, phrase?: string }} Line */

const MOST_LINES = 100;

/** @param {string} selector */
function part(selector) {
  return find(`#chat ${selector}`);
}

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

/** Apart from a guest at a listed table, only the muted may not type. @param {LivePage} page */
function isMuted({ state: { player, freeText, latest } }) {
  return Boolean(player) && !freeText && !(player?.guest && latest?.table.listed);
}

/** Whatever keeps this visitor's lines from someone at the table. @param {LivePage} page */
function audienceText(page) {
  const { player, freeText, latest } = page.state;
  if (isMuted(page)) return t("You have been muted: you can play, but not chat.");
  if (latest?.seat === null && (latest.status === "playing" || latest.status === "drawing")) {
    return t("During the match only other spectators can read what you write. The players cannot.");
  }
  return player && !freeText ? t("At a listed table guests can send quick phrases only. Sign up to type.") : "";
}

/** Puts a line that did not get through back in the field. @param {LivePage} page */
export function giveLineBack(page) {
  const field = find("#chat input", HTMLInputElement);
  field.value ||= page.state.saying;
  page.update({ saying: "" });
}

/** @param {LivePage} page */
function drawChat(page) {
  const { player, freeText, latest, spectators, lines } = page.state;
  const audience = audienceText(page);
  if (part(".audience").textContent !== audience) part(".audience").textContent = audience;
  const log = part(".lines");
  part("form").hidden = !player || !freeText;
  part(".phrases").hidden = !player || isMuted(page);
  part(".join").hidden = Boolean(player);
  const count = log.childElementCount;
  const shown = lines.filter((line) => !isSilenced(page, line.player));
  arrange(
    log,
    shown.map((line) => keyed(line.id, () => lineElement(line))),
  );
  if (count !== shown.length || count === MOST_LINES) log.scrollTop = log.scrollHeight;

  const seated = latest?.seats.filter((seat) => seat.kind === "person") ?? [];
  const others = new Map([...lines.map((line) => line.player), ...seated].map((person) => [person.id, person]));
  others.delete(player?.id ?? "");
  const buttons = [...others.values()].map((person) => {
    const name = personName(person);
    const attributes = { class: isSilenced(page, person) ? "silenced" : null, title: t("Mute, block or report") };
    return keyed([person.id, name, attributes], () => button(name, () => openPerson(page, person), attributes));
  });
  const watching = () => el("span", {}, tn("{n} spectator", "{n} spectators", spectators));
  arrange(part(".people"), spectators ? [...buttons, keyed(spectators, watching)] : buttons);
}

/** @param {LivePage} page @param {Line} line */
function callOut(page, line) {
  const seat = page.state.latest?.seats.findIndex((sitter) => sitter.kind === "person" && sitter.id === line.player.id);
  if (seat !== undefined) speak(seat, wordsOf(line), 4000);
  if (line.player.id === page.state.player?.id) return;
  announce(`${personName(line.player)}: ${wordsOf(line)}`);
  sound("chat");
  if (!find("#chat").offsetParent) find("#open-chat").classList.add("unread");
}

/** @param {LivePage} page @param {Line[]} arrived */
export function receiveChat(page, arrived) {
  const { lines } = page.state;
  const fresh = arrived.filter(({ id }) => !lines.some((line) => line.id === id));
  page.update({ lines: [...lines, ...fresh].slice(-MOST_LINES) });
  if (fresh.some((line) => line.player.id === page.state.player?.id)) page.update({ saying: "" });
  // The history comes before the first word of who is present, and is not news.
  if (!page.state.online) return;
  for (const line of fresh) if (!isSilenced(page, line.player)) callOut(page, line);
}

/** @param {LivePage} page @returns {() => void} draws it */
export function setUpChat(page) {
  const [chat, opener] = [find("#chat"), find("#open-chat")];
  const field = find("input", HTMLInputElement, chat);
  /** @param {string} phrase */
  const say = (phrase) => page.request({ type: "chat", phrase }) && chat.closest("dialog")?.close();
  fill(
    part(".phrases"),
    Object.entries(PHRASES).map(([phrase, words]) => button(words, () => say(phrase), { class: "button small" })),
  );
  part(".join").addEventListener(
    "click",
    oneAtATime(() => attempt(() => introduce(page))),
  );
  part("form").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value.trim();
    if (!text || !page.request({ type: "chat", text })) return;
    field.value = "";
    page.update({ saying: text });
  });
  opener.addEventListener("click", () => {
    opener.classList.remove("unread");
    lendToDialog(t("Chat"), chat);
    part(".lines").scrollTop = part(".lines").scrollHeight;
  });
  return () => drawChat(page);
}
