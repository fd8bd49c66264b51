/** Bluffing: a card laid face down, the two answers to it, and its turning over. */

import { cardName, faceDown } from "../../board/cards.js";
import { moveCard, partOfSeat, speak } from "../../board/felt.js";
import { boxOf, flyIn, turnOver } from "../../board/motion.js";
import { announce, moment } from "../../board/notices.js";
import { seatName } from "../../board/seating.js";
import { sound } from "../../board/sound.js";
import { find } from "../../lib/dom.js";
import { drawNow } from "../../lib/frame.js";
import { t } from "../../lib/i18n.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").View} View */

/** What the claimed pişti is worth. @param {Scene} scene */
function stake({ table, view }) {
  return table.rules.pisti * (view.claim?.on[0] === "J" ? 2 : 1);
}

/** @type {import("../../board/types.js").Calls<View>} */
export const calls = {
  inUse: (rules) => rules.bluff,
  kinds: {
    bluff: {
      label: t("Face down"),
      key: "F",
      prompt: t("Choose the card to lay face down"),
      afterPlay: (view, { seat }) => ({ claim: { seat, on: view.top ?? "" }, covered: null }),
    },
    believe: {
      label: t("Believe"),
      key: "B",
      detail: (scene) => t("They score {points}", { points: stake(scene) }),
    },
    challenge: {
      label: t("Challenge"),
      key: "C",
      detail: (scene) => t("{points} to whoever is right", { points: 2 * stake(scene) }),
    },
  },
};

/** Only its player's page knows which card it is. @param {string | null} card */
export function claimedCard(card) {
  const label = card ? t("Face down: {card}", { card: cardName(card) }) : t("Face down");
  return faceDown({ class: "card claimed", "data-card": card, role: "img", "aria-label": label });
}

/** @param {Scene} scene */
export function claimPrompt(scene) {
  const { claim, calls: open, to_act } = scene.view;
  if (!claim || !to_act.length) return null;
  return open.length
    ? t("{name} claims a pişti", { name: seatName(scene, claim.seat) })
    : t("To answer: {name}", { name: seatName(scene, to_act[0]) });
}

/** @type {import("../../board/types.js").Drawing<View>["animations"]} */
export const bluffAnimations = {
  claim({ seat, on }, { goal, arrive }) {
    drawNow();
    // The player's own card has usually flown already, at the tap.
    const landed = document.querySelector(".claimed");
    const from = boxOf(partOfSeat(seat, ".fan"));
    arrive();
    drawNow();
    speak(seat, t("Pişti!"));
    announce(t("{name} lays a card face down on {card}.", { name: seatName(goal, seat), card: cardName(on) }));
    if (landed) return;
    flyIn(find(".claimed"), from);
    sound("card");
  },
  async believe({ seat }, { goal, change, rest }) {
    change({ calls: [], to_act: [] });
    speak(seat, t("I believe you."));
    announce(t("{name} believes it.", { name: seatName(goal, seat) }));
    await rest(400);
  },
  async challenge({ seat, claimer, card, matches, points }, { goal, now, change, rest }) {
    const covered = now().view.claim?.on;
    change({ calls: [], to_act: [] });
    drawNow();
    speak(seat, t("Show it!"));
    announce(t("{name} challenges.", { name: seatName(goal, seat) }));
    document.querySelector(".claimed")?.classList.add("lifted");
    sound("suspense");
    await rest(750);

    const turned = { claim: null, covered, top: card, last: { seat: claimer, card } };
    turnOver(".claimed", "[data-claim]", () => change({ ...turned, verdict: matches ? "true" : "false" }));
    announce(t("The card is turned over: {card}.", { card: cardName(card) }));
    await rest(450);

    const winner = matches ? claimer : seat;
    moment(matches ? t("Double pişti!") : t("Bluff caught!"), `${seatName(goal, winner)} +${points}`);
    sound(goal.seat === (matches ? seat : claimer) ? "loss" : "fanfare");
    if (matches) return rest(500);
    if (goal.view.sheet.length === now().view.sheet.length) change({ scores: goal.view.scores });
    await rest(800);
    moveCard({ seat: claimer, card }, () => change({ covered: null, verdict: null }));
  },
};
