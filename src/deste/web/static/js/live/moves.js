/** What the player does with their cards. */

import { afterPlay } from "../board/animator.js";
import { moveCard } from "../board/felt.js";
import { closeSummary } from "../board/hand-summary.js";
import { shake } from "../board/motion.js";
import { announce, attempt, clearNote, tell } from "../board/notices.js";
import { sound } from "../board/sound.js";
import { callLabel, drawingOf, inPlay } from "../games/index.js";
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
  if (view.pick === 1) {
    const play = { seat, card: pending.cards[0] };
    const played = afterPlay(scene, play);
    const call = drawingOf(scene).calls?.kinds[pending.call ?? ""];
    return { ...played, view: { ...played.view, ...call?.afterPlay?.(view, play) } };
  }
  const hand = view.hand.filter((card) => !pending.cards.includes(card));
  const to_act = view.to_act.filter((other) => other !== seat);
  return { ...scene, view: { ...view, hand, to_act, legal: [], calls: [], pick: 0 } };
}

/** While a hand is being finished, the server plays everyone's cards. @template {Scene} S @param {S} scene @returns {S} */
export function withNobodyToAct(scene) {
  return { ...scene, view: scene.view && { ...scene.view, legal: [], pick: 0, to_act: [] } };
}

/** @param {Scene} scene */
export function mayAct({ view }) {
  return Boolean(view?.pick || view?.calls.length);
}

/** Choices last only as long as the turn that they were made for. @param {LivePage} page @param {Scene} next */
export function choicesFor(page, next) {
  const sameTurn = next.turn === page.state.scene?.turn && mayAct(next);
  return sameTurn ? {} : { pending: null, calling: null, selected: [], hinted: [] };
}

/** @param {LivePage} page @param {string} card */
export function chooseCard(page, card) {
  const { scene, pending, selected } = page.state;
  closeSummary();
  if (!scene?.view || pending) return;
  const { legal, pick } = scene.view;
  if (!mayAct(scene) && mayChooseEarly(page)) return chooseEarly(page, card);
  if (!legal.includes(card)) {
    return refuse(card, (mayAct(scene) && drawingOf(scene).whyNot?.(scene.view)) || t("It is not your turn."));
  }
  if (pick === 1) return submit(page, [card], page.state.calling);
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

/** Makes a call, or throws its switch if it is made with a card. @param {LivePage} page @param {import("./calls.js").OpenCall} call */
export function chooseCall(page, { word, withCard, label, prompt }) {
  if (page.state.pending) return;
  if (!withCard) return submit(page, [], word);
  const on = page.state.calling !== word;
  // A card that was chosen before the turn was chosen to be played plainly.
  page.update({ calling: on ? word : null, chosen: null });
  announce(on ? (prompt ?? label) : t("{switch}: off", { switch: label }));
}

/** @param {string} card @param {string} reason */
function refuse(card, reason) {
  for (const element of document.querySelectorAll(`.hand [data-card="${card}"]`)) shake(element);
  sound("refuse");
  tell(reason);
}

/** @param {LivePage} page @param {string[]} cards @param {string | null} [call] */
function submit(page, cards, call = null) {
  const { seat, turn } = page.state.scene ?? {};
  if (typeof seat !== "number" || typeof turn !== "number") return;
  if (!page.request({ type: "act", turn, action: (call ? [call, ...cards] : cards).join(" ") })) return;
  clearNote();
  if (cards.length) sound("card");
  moveCard({ seat, card: cards[0] }, () =>
    page.update({ pending: { cards, call, turn }, calling: null, chosen: null, hinted: [] }),
  );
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
  if (!mayAct(page.state.scene)) return tell(t("It is not your turn."));
  const slow = setTimeout(() => tell(t("The expert is thinking…")), 500);
  await attempt(async () => {
    /** @type {import("../coach/types.js").Hint} */
    const hint = await api("POST", `${page.path}/hint`).finally(() => clearTimeout(slow));
    clearNote();
    if (hint.turn !== page.state.scene?.turn || page.state.pending) return;
    const cards = hint.action.split(" ").filter((word) => !callLabel(word));
    page.update({ hint, hinted: cards, selected: cards.length > 1 ? cards : [] });
  });
}
