/** The entry of a hand's page: how everyone who held the same cards did. */

import { api } from "../../lib/api.js";
import { el, fill, find, staticUrl, svg } from "../../lib/dom.js";
import { EventWatch, goToNewTable } from "../../lib/event-watch.js";
import { playerCount } from "../../lib/games.js";
import { t, tn } from "../../lib/i18n.js";
import { sentence } from "../../lib/keyed.js";
import { url } from "../../lib/urls.js";
import { actionButton, attempt } from "../forms.js";
import { botName, handLinks, handNames, nameOf } from "./standings.js";
import { pagesEvent, signed } from "./words.js";

/** @typedef {import("../../lib/event-watch.js").RoomEvent} RoomEvent */
/** @typedef {{ choice: number, base: string, action: string, frame: number, same_position: boolean }} Parting */
/** @typedef {{ table: string, player: import("../../lib/event-watch.js").Person | null, margin: number, frame: number, parted: Parting | null }} Holder */
/** @typedef {{ seat: number, cards: string[], hands: number, count: number, mean: number, widest: number, base: Holder & { yours: boolean, place: number }, holders: Holder[], next: string | null }} Comparison */

/** @type {Record<string, string | undefined>} */
const CALLS = { bluff: t("Bluff"), believe: t("Believe"), challenge: t("Challenge") };
/** @type {Record<string, string>} */
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** @param {string} action */
function actionText(action) {
  return action.replace(/\w+/g, (word) => CALLS[word] ?? word[0].replace("T", "10") + SUITS[word[1]]);
}

/** @param {string[]} cards */
function picture(cards) {
  const use = (/** @type {string} */ card) =>
    svg("use", { href: `${staticUrl("img/cards.svg")}#card-${card}`, width: 5, height: 7 });
  const faces = cards.map((card) => svg("svg", { viewBox: "0 0 5 7" }, use(card)));
  return el("div", { class: "felt dealt", role: "img", "aria-label": actionText(cards.join(" ")) }, faces);
}

/** @param {Parting | null} parted @param {boolean} yours */
function partingText(parted, yours) {
  if (!parted) return yours ? t("Played just as you did.") : t("Played just as the best did.");
  const template = yours
    ? t("Move {number}: {action} where you had {base}.")
    : t("Move {number}: {action} where the best had {base}.");
  const [action, base] = [parted.action, parted.base].map((each) => el("strong", {}, actionText(each)));
  const text = sentence(template, { number: parted.choice, action, base });
  return [text, !parted.same_position && ` ${t("The others at that table had already played differently.")}`];
}

/** A bar from the middle, to the right for a margin above nothing. @param {number} margin @param {number} widest */
function bar(margin, widest) {
  const width = (50 * Math.abs(margin)) / (widest || 1);
  const shape = svg("rect", { x: margin < 0 ? 50 - width : 50, width, height: 1, class: margin < 0 ? "down" : "up" });
  return svg("svg", { class: "bar", viewBox: "0 0 100 1", preserveAspectRatio: "none", "aria-hidden": true }, shape);
}

/** @param {RoomEvent} event @param {Comparison} found @param {Holder} holder @param {number} hand */
function holderRow(event, { base, seat, widest }, { table, player, margin, frame, parted }, hand) {
  const href = url(`/replay/${table}#move=${parted?.frame ?? frame}&hand=${hand}&seat=${seat}`);
  return el(
    "li",
    { class: table === base.table && base.yours ? "holder mine" : "holder" },
    player ? nameOf(player) : botName(event),
    el("strong", { class: "number" }, signed(margin)),
    bar(margin, widest),
    el("p", { class: "hint" }, table !== base.table && partingText(parted, base.yours)),
    el("a", { class: "button small", href }, t("Replay")),
  );
}

/** @param {Comparison} found */
function summary({ base, count, mean }) {
  const held = tn(
    "{n} player held these cards, with a mean margin of {mean}.",
    "{n} players held these cards, with a mean margin of {mean}.",
    count,
    { mean: signed(mean) },
  );
  return base.yours
    ? `${held} ${t("Yours was {margin}, in place {place}.", { margin: signed(base.margin), place: base.place })}`
    : held;
}

/** @param {RoomEvent} event @param {number} seat @param {(seat: string) => unknown} onChange */
function seatChoice({ game, rules }, seat, onChange) {
  const options = Array.from({ length: playerCount(game, rules) }, (_, other) =>
    el("option", { value: other, selected: other === seat }, t("Seat {number}", { number: other + 1 })),
  );
  const select = el("select", { id: "seat", "aria-label": t("Whose cards") }, options);
  select.addEventListener("change", () => onChange(select.value));
  return select;
}

/** @param {RoomEvent} event @param {Record<string, string>} query @param {Holder[]} [earlier] */
async function show(event, query, earlier = []) {
  const area = find("#hand");
  const [round, hand] = [area.dataset.round, area.dataset.hand].map(Number);
  /** @type {Comparison} */
  const found = await api("GET", `/api/events/${event.id}/rounds/${round}/hands/${hand}?${new URLSearchParams(query)}`);
  const holders = [...earlier, ...found.holders];
  const listed = holders.some(({ table }) => table === found.base.table) ? holders : [...holders, found.base];
  const more = () => show(event, { ...query, after: found.next ?? "" }, holders);
  const otherSeat = (/** @type {string} */ seat) =>
    attempt(area, () => show(event, { seat }).then(() => find("#seat").focus()));
  fill(
    find(".parts", HTMLElement, area),
    found.hands > 1 && handLinks(event, round, handNames(found.hands), hand),
    event.format !== "solo" && seatChoice(event, found.seat, otherSeat),
    picture(found.cards),
    el("p", {}, summary(found)),
    el("ol", { class: "rows" }, ...listed.map((holder) => holderRow(event, found, holder, hand))),
    found.next && actionButton(area, t("Show more"), more, "more"),
  );
}

export function start() {
  const event = pagesEvent();
  if (event.format !== "solo" && event.status !== "over") new EventWatch(event.id, goToNewTable, event);
  attempt(find("#hand"), () => show(event, {}));
}
