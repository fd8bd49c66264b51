/** What the player does with their cards. */

import { afterPlay } from "../board/animator.js";
import { cardNames } from "../board/cards.js";
import { moveCard } from "../board/felt.js";
import { closeSummary } from "../board/hand-summary.js";
import { shake } from "../board/motion.js";
import { attempt, clearNote, tell } from "../board/notices.js";
import { sound } from "../board/sound.js";
import { drawingOf, inPlay } from "../games/index.js";
import { api } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { chooseEarly, mayChooseEarly } from "./automatic.js";

/** @typedef {import("./page.js").LivePage} LivePage */
/** @typedef {import("../board/types.js").Scene} Scene */

/** The scene as it will be once the server accepts the move that was sent. @param {LivePage} page @param {Scene} scene @returns {Scene} */
export function withPending(page, scene) {
  const { pending } = page.state;
  if (!pending || !inPlay(scene) || scene.seat === null) return scene;
  const { view, seat } = scene;
  if (view.pick === 1) return afterPlay(scene, { seat, card: pending.cards[0] });
  const hand = view.hand.filter((card) => !pending.cards.includes(card));
  const to_act = view.to_act.filter((other) => other !== seat);
  return { ...scene, view: { ...view, hand, to_act, legal: [], pick: 0 } };
}

/** While a hand is being finished, the server plays everyone's cards. @template {Scene} S @param {S} scene @returns {S} */
export function withNobodyToAct(scene) {
  return { ...scene, view: scene.view && { ...scene.view, legal: [], pick: 0, to_act: [] } };
}

/** Choices last only as long as the turn that they were made for. @param {LivePage} page @param {Scene} next */
export function choicesFor(page, next) {
  const sameTurn = next.turn === page.state.scene?.turn && next.view?.pick;
  return sameTurn ? {} : { pending: null, selected: [], hinted: [] };
}

/** @param {LivePage} page @param {string} card */
export function chooseCard(page, card) {
  const { scene, pending, selected } = page.state;
  closeSummary();
  if (!scene?.view || pending) return;
  const { legal, pick } = scene.view;
  if (!pick && mayChooseEarly(page)) return chooseEarly(page, card);
  if (!legal.includes(card)) {
    return refuse(card, (pick > 0 && drawingOf(scene).whyNot?.(scene.view)) || t("It is not your turn."));
  }
  if (pick === 1) return submit(page, [card]);
  if (selected.includes(card)) return page.update({ selected: selected.filter((other) => other !== card) });
  if (selected.length === pick) return refuse(card, t("You have chosen three cards. Put one back first."));
  page.update({ selected: [...selected, card] });
}

/** @param {LivePage} page */
export function passSelected(page) {
  if (page.state.pending || !page.state.scene?.view || page.state.scene.view.pick < 2) return;
  if (page.state.selected.length === page.state.scene.view.pick) submit(page, page.state.selected);
  else tell(t("Pass three different cards."));
}

/** @param {string} card @param {string} reason */
function refuse(card, reason) {
  for (const element of document.querySelectorAll(`.hand [data-card="${card}"]`)) shake(element);
  sound("refuse");
  tell(reason);
}

/** @param {LivePage} page @param {string[]} cards */
function submit(page, cards) {
  const { seat, turn } = page.state.scene ?? {};
  if (typeof seat !== "number" || typeof turn !== "number") return;
  if (!page.request({ type: "act", turn, action: cards.join(" ") })) return;
  clearNote();
  sound("card");
  moveCard({ seat, card: cards[0] }, () => page.update({ pending: { cards, turn }, chosen: null, hinted: [] }));
}

/** @param {LivePage} page */
export function takeBack(page) {
  const { pending, scene } = page.state;
  if (!pending || typeof scene?.seat !== "number") return;
  moveCard({ seat: scene.seat, card: pending.cards[0] }, () => page.update({ pending: null }));
}

/** @param {LivePage} page */
export async function askHint(page) {
  if (!page.state.scene?.table.hint) return;
  if (!page.state.scene.view?.pick) return tell(t("It is not your turn."));
  const slow = setTimeout(() => tell(t("The expert is thinking…")), 500);
  await attempt(async () => {
    const { action, turn } = await api("POST", `${page.path}/hint`).finally(() => clearTimeout(slow));
    if (turn !== page.state.scene?.turn || page.state.pending) return;
    const cards = action.split(" ");
    page.update({ hinted: cards, selected: cards.length > 1 ? cards : [] });
    tell(t("The expert would choose: {cards}.", { cards: cardNames(cards) }));
  });
}
