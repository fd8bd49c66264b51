/** One judged choice: the verdict, its reason, the options, and where the expert thought the unseen cards lay. */

import { chip } from "../board/cards.js";
import { seatName } from "../board/seating.js";
import { actionChips, formatPercent, formatPoints, reasonSentence } from "../coach/reason.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sentence } from "../lib/keyed.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {import("./types.js").Judgement} Judgement */

const MOST_OPTIONS = 13;
/** Cards less likely than this, in percent, are left out of a player's row. */
const UNLIKELY = 5;

/** @param {Judgement} judgement */
export function verdict({ played, best, loss, mistake, praise }) {
  const values = { played: actionChips(played), best: actionChips(best) };
  if (mistake) {
    const cost = el("span", { class: "loss", title: t("Expected points lost") }, formatPoints(-loss));
    return el("span", {}, sentence(t("Chosen: {played} · Better: {best}"), values), " ", cost);
  }
  if (praise) return sentence(t("Chosen: {played} · A hard choice, made well"), values);
  if (`${played}` === `${best}`) return sentence(t("Chosen: {played} · The best choice"), values);
  return sentence(t("Chosen: {played} · Nothing was clearly better"), values);
}

/** @param {Judgement} judgement */
export function explanation({ reason, praise }) {
  const why = reason ?? praise;
  return why ? reasonSentence(why) : null;
}

/** @param {Judgement} judgement @param {import("../board/types.js").Scene} scene */
export function details(judgement, scene) {
  const unseen = Object.entries(judgement.unseen ?? {});
  return el(
    "div",
    { class: "judged" },
    el("p", {}, verdict(judgement)),
    (judgement.reason ?? judgement.praise) && el("p", {}, explanation(judgement)),
    optionsTable(judgement),
    unseen.length > 0 && unseenCards(unseen, scene),
  );
}

/** @param {Judgement} judgement */
function optionsTable({ options, played }) {
  const rows = options
    .filter(({ cards }, index) => index < MOST_OPTIONS || `${cards}` === `${played}`)
    .map(({ cards, points }) => {
      const made = `${cards}` === `${played}` && el("span", { class: "tag" }, t("Chosen"));
      const choice = el("th", { scope: "row" }, actionChips(cards), " ", made);
      return el("tr", {}, choice, el("td", {}, formatPoints(points, true)));
    });
  const caption = el("caption", {}, t("Expected lead in this hand after each option. Higher is better."));
  return el("table", { class: "figures options" }, caption, el("tbody", {}, rows));
}

/** @param {[string, number[]][]} unseen @param {import("../board/types.js").Scene} scene */
function unseenCards(unseen, scene) {
  const rows = scene.seats.flatMap((_, seat) => {
    const likely = unseen.filter(([, chances]) => chances[seat] >= UNLIKELY).sort((a, b) => b[1][seat] - a[1][seat]);
    const items = likely.map(([card, chances]) => {
      const rank = () => el("span", { class: "chip" }, card === "T" ? "10" : card);
      const item = el("li", {}, card.length > 1 ? chip(card) : rank(), formatPercent(chances[seat]));
      item.style.setProperty("--chance", `${chances[seat]}%`);
      return item;
    });
    return items.length ? [el("bdi", {}, seatName(scene, seat)), el("ul", { class: "unseen-cards" }, items)] : [];
  });
  const summary = el("summary", {}, t("Where the expert thought the unseen cards lay"));
  const fold = el("details", { id: "unseen", open: recall("showUnseen", false) }, summary, rows);
  fold.addEventListener("toggle", () => remember("showUnseen", fold.open));
  return fold;
}
