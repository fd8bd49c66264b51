/**
 * Cards that the page plays by itself: a forced card, and one chosen before the turn.
 *
 * A card that came at once would tell the others that it needed no thought. So with people at the table the page
 * first waits for as long as this player took over one of their recent free choices.
 */

import { cardName } from "../board/cards.js";
import { announce, tell } from "../board/notices.js";
import { ownSeat } from "../board/seating.js";
import { t } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {import("./page.js").LivePage} LivePage */
/** @typedef {import("../board/types.js").Scene} Scene */

/** Long enough to see which card it is. */
const ALONE_MS = { normal: 500, fast: 250, rapid: 110, instant: 0 };
/** A new player's own times take the place of these, one by one. */
const FIRST_TIMES_MS = [900, 1100, 1300, 1500, 1700, 2000, 2300, 2700, 3200, 4000];
const LONGEST_MS = 10_000;

/** @returns {number[]} */
function thinkingTimes() {
  return recall("thinkingTimes", FIRST_TIMES_MS);
}

/** @param {Scene} scene */
function forcedCard({ view }) {
  return view?.pick === 1 && view.legal.length === 1 && !view.calls.length ? view.legal[0] : null;
}

/** It depends on nothing that is hidden: everyone can see that a last card is forced. @param {Scene} scene @param {boolean} chosen */
function delayMs({ table, view }, chosen) {
  if (table.alone || view?.hand.length === 1) return chosen ? 0 : ALONE_MS[table.pace];
  const times = thinkingTimes();
  const usual = times[Math.floor(Math.random() * times.length)] * (0.85 + 0.3 * Math.random());
  return Math.min(usual, table.turn_seconds ? table.turn_seconds * 600 : Infinity);
}

/** @param {LivePage} page */
export function mayChooseEarly({ state: { scene } }) {
  return recall("chooseEarly", false) && scene?.status === "playing" && Boolean(scene.view?.hand.length);
}

/** Chooses a card for the coming turn, or withdraws it. @param {LivePage} page @param {string} card */
export function chooseEarly(page, card) {
  const { chosen, latest } = page.state;
  const withdrawn = chosen?.card === card;
  page.update({ chosen: withdrawn ? null : { card, turn: latest?.turn ?? 0 } });
  announce(withdrawn ? t("No card is chosen.") : t("Chosen for your turn: {card}.", { card: cardName(card) }));
}

/** @param {LivePage} page @param {(card: string) => void} play @returns {() => void} to be called at each draw */
export function setUpAutomatic(page, play) {
  /** The turn that is on the table. `done` once a card has been sent, so that a refused one is not sent for ever. */
  let current = { turn: -1, since: 0, timer: 0, done: false };

  /** @param {Scene} scene */
  function automaticCard(scene) {
    const { chosen } = page.state;
    // In a hidden tab every free choice is slow, so a forced card would stand out.
    const present = !ownSeat(scene)?.away && (scene.table.alone || !document.hidden);
    return chosen?.card ?? (recall("playForced", false) && present ? forcedCard(scene) : null);
  }

  /** @param {Scene} scene */
  function dropStaleChoice({ turn, view }) {
    const { chosen } = page.state;
    if (!chosen || !view || (turn ?? 0) < chosen.turn) return;
    const stale = turn !== chosen.turn || !view.hand.includes(chosen.card) || !mayChooseEarly(page);
    const illegal = !stale && view.pick > 0 && (view.pick > 1 || !view.legal.includes(chosen.card));
    if (stale || illegal) page.update({ chosen: null });
    if (illegal) tell(t("The card that you chose cannot be played now."));
  }

  function playNow() {
    const { scene, pending, connection } = page.state;
    const card = scene?.view?.pick === 1 && scene.turn === current.turn && !pending && automaticCard(scene);
    current = { ...current, timer: 0, done: current.done || (Boolean(card) && connection === "open") };
    if (card && connection === "open") play(card);
  }

  return () => {
    const { scene, pending } = page.state;
    if (!scene) return;
    dropStaleChoice(scene);
    if (scene.view?.pick !== 1 || typeof scene.turn !== "number") return;
    if (scene.turn !== current.turn) {
      clearTimeout(current.timer);
      current = { turn: scene.turn, since: Date.now(), timer: 0, done: false };
    }
    if (current.done) return;
    if (pending) {
      current.done = true;
      const ms = Date.now() - current.since;
      const free = !scene.table.alone && !forcedCard(scene) && !current.timer && ms < LONGEST_MS;
      if (free) remember("thinkingTimes", [...thinkingTimes().slice(1), ms]);
    } else if (!current.timer && automaticCard(scene)) {
      current.timer = setTimeout(playNow, delayMs(scene, Boolean(page.state.chosen)));
    }
  };
}
