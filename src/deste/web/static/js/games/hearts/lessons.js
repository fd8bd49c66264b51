/** What a newcomer is told in their first hand of Hearts, each rule when it first matters. */

import { chip } from "../../board/cards.js";
import { t } from "../../lib/i18n.js";
import { sentence } from "../../lib/keyed.js";

/** @typedef {{ phase: string, hand: string[], legal: string[], trick: { card: string }[], taken: number[], hearts_broken: boolean }} View */

/** @param {View} view @returns {import("../../coach/types.js").Lessons} */
export function lessons({ phase, hand, legal, trick, taken, hearts_broken }) {
  const playing = phase === "play";
  const first = hand.length === 13;
  const lead = trick[0]?.card;
  const follows = hand.some((card) => card[1] === lead?.[1]);
  const heldBack = legal.length < hand.length;
  const queen = () => ({ queen: chip("QS") });
  return {
    cards: t(
      "The cards at the bottom are your hand. Each has a suit, ♣ ♦ ♥ or ♠. From low to high they go 2 to 10, then J, Q, K and A.",
    ),
    aim: sentence(
      t("The lowest score wins. Each heart ♥ that you take costs 1 point, and the queen of spades {queen} costs 13."),
      queen(),
    ),
    pass:
      !playing &&
      t(
        "First, everyone gives three cards to the next player. High cards are the risky ones: tap three, then pass them.",
      ),
    trick:
      playing &&
      t(
        "Each player now puts down one card, and those four are a trick. The first card is the lead. The highest card of the lead's suit takes the trick, with any points in it.",
      ),
    opening:
      playing &&
      first &&
      !lead &&
      sentence(t("Whoever holds {card} leads it to the first trick. That is you."), { card: chip("2C") }),
    follow:
      lead &&
      follows &&
      sentence(
        t(
          "{card} was led, so you must play the same suit if you can. That is following suit. The cards that you may play have a yellow frame.",
        ),
        { card: chip(lead) },
      ),
    discard:
      lead &&
      !follows &&
      t(
        "You have no card of the suit led, so you may play another suit. It cannot take the trick, which makes this the time to get rid of a dangerous card.",
      ),
    first_trick:
      lead &&
      first &&
      !follows &&
      heldBack &&
      t("On the first trick you may play neither a heart nor the queen of spades, unless you hold nothing else."),
    lead:
      playing &&
      !first &&
      !lead &&
      t("You took the last trick, so you lead the next. A low card will probably not take it."),
    unbroken:
      playing &&
      !first &&
      !lead &&
      heldBack &&
      t("You may not lead a heart until someone has played one on another suit, unless you hold nothing else."),
    broken: hearts_broken && t("A heart has been played, so hearts are broken: from now on anyone may lead them."),
    queen:
      playing &&
      !first &&
      hand.includes("QS") &&
      sentence(
        t(
          "You hold {queen}. Play her under a higher spade, or when you cannot follow suit, and someone else takes her 13 points.",
        ),
        queen(),
      ),
    moon:
      taken.some(Boolean) &&
      t(
        "There is one way to gain by taking points: take all 13 hearts and the queen. That is shooting the moon, and gives each of the others 26.",
      ),
  };
}
