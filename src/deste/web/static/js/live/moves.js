/** What the player does with their cards. */

import { afterPlay } from "../board/animator.js";
import { cardNames } from "../board/cards.js";
import { felt, moveCard } from "../board/felt.js";
import { closeSummary } from "../board/hand-summary.js";
import { shake } from "../board/motion.js";
import { attempt, clearNote, tell } from "../board/notices.js";
import { sound } from "../board/sound.js";
import { drawingOf, inPlay } from "../games/index.js";
import { api } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { send } from "./connection.js";
import { store, tablePath, update } from "./store.js";

/** @typedef {import("../board/types.js").Scene} Scene */

/** Sends a message, or says why it cannot. @param {Parameters<typeof send>[0]} message */
export function request(message) {
  const sent = send(message);
  if (!sent) tell(t("Not connected. Try again in a moment."));
  return sent;
}

/** The scene as it will be once the server accepts the move that was sent. @param {Scene} scene @returns {Scene} */
export function withPending(scene) {
  const { pending } = store;
  if (!pending || !inPlay(scene) || scene.seat === null) return scene;
  const { view, seat } = scene;
  if (view.pick === 1) return afterPlay(scene, { seat, card: pending.cards[0] });
  const hand = view.hand.filter((card) => !pending.cards.includes(card));
  const to_act = view.to_act.filter((other) => other !== seat);
  return { ...scene, view: { ...view, hand, to_act, legal: [], pick: 0 } };
}

/** Choices last only as long as the turn that they were made for. @param {Scene} next */
export function choicesFor(next) {
  const sameTurn = next.turn === store.scene?.turn && next.view?.pick;
  return sameTurn ? {} : { pending: null, selected: [], hinted: [] };
}

/** @param {string} card */
export function chooseCard(card) {
  const { scene, pending, selected } = store;
  closeSummary();
  if (!scene?.view || pending) return;
  const { legal, pick } = scene.view;
  if (!legal.includes(card)) {
    return refuse(card, (pick > 0 && drawingOf(scene).whyNot?.(scene.view)) || t("It is not your turn."));
  }
  if (pick === 1) return submit([card]);
  if (selected.includes(card)) return update({ selected: selected.filter((other) => other !== card) });
  if (selected.length === pick) return refuse(card, t("You have chosen three cards. Put one back first."));
  update({ selected: [...selected, card] });
}

export function passSelected() {
  if (store.pending || !store.scene?.view || store.scene.view.pick < 2) return;
  if (store.selected.length === store.scene.view.pick) submit(store.selected);
  else tell(t("Pass three different cards."));
}

/** @param {string} card @param {string} reason */
function refuse(card, reason) {
  for (const element of felt.querySelectorAll(`.hand [data-card="${card}"]`)) shake(element);
  sound("refuse");
  tell(reason);
}

/** @param {string[]} cards */
function submit(cards) {
  const { seat, turn } = store.scene ?? {};
  if (typeof seat !== "number" || typeof turn !== "number") return;
  if (!request({ type: "act", turn, action: cards.join(" ") })) return;
  clearNote();
  sound("card");
  moveCard({ seat, card: cards[0] }, () => update({ pending: { cards, turn }, hinted: [] }));
}

export function takeBack() {
  const { pending, scene } = store;
  if (!pending || typeof scene?.seat !== "number") return;
  moveCard({ seat: scene.seat, card: pending.cards[0] }, () => update({ pending: null }));
}

export async function askHint() {
  if (!store.scene?.table.hint) return;
  if (!store.scene.view?.pick) return tell(t("It is not your turn."));
  const slow = setTimeout(() => tell(t("The expert is thinking…")), 500);
  await attempt(async () => {
    const { action, turn } = await api("POST", `${tablePath}/hint`).finally(() => clearTimeout(slow));
    if (turn !== store.scene?.turn || store.pending) return;
    const cards = action.split(" ");
    update({ hinted: cards, selected: cards.length > 1 ? cards : [] });
    tell(t("The expert would choose: {cards}.", { cards: cardNames(cards) }));
  });
}
