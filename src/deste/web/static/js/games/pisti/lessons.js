/** What a newcomer is told in their first hand of Pişti, each rule when it first matters. */

import { chip } from "../../board/cards.js";
import { t } from "../../lib/i18n.js";
import { sentence } from "../../lib/keyed.js";

/** @typedef {{ hand: string[], top: string | null, pile_size: number, deck_size: number, captured: number[] }} View */

/** @param {View} view @param {Record<string, number>} rules @returns {import("../../coach/types.js").Lessons} */
export function lessons({ hand, top, pile_size, deck_size, captured }, rules) {
  const match = hand.find((card) => card[0] === top?.[0] && card[0] !== "J");
  const jack = hand.find((card) => card[0] === "J");
  const scoring = { ...rules, two: chip("2C"), ten: chip("TD") };
  return {
    turns: t(
      "The cards at the bottom are your hand, which only you can see. You and the computer take turns to put one card on the pile in the middle.",
    ),
    aim: t(
      "You score by taking the pile. A card takes it if it has the same number or letter as the top card. The signs ♣ ♦ ♥ ♠ do not matter.",
    ),
    pisti:
      match &&
      pile_size === 1 &&
      sentence(t("{card} matches the only card on the table. That is a pişti, which scores {points} extra. Tap it!"), {
        card: chip(match),
        points: rules.pisti,
      }),
    match:
      top &&
      match &&
      pile_size > 1 &&
      sentence(t("Your {card} matches {top}. Tap it to take the whole pile."), { card: chip(match), top: chip(top) }),
    no_match:
      top &&
      !match &&
      !jack &&
      sentence(
        t("None of your cards matches {top}. Tap any of them: it becomes the new top card, for the computer to match."),
        { top: chip(top) },
      ),
    jack:
      jack &&
      sentence(
        t(
          "{card} is a jack. A jack takes the pile whatever is on top, but nothing from an empty table. It is best saved for a big pile.",
        ),
        { card: chip(jack) },
      ),
    empty:
      !top &&
      t(
        "The table is empty, so your card will lie alone. Matching a lone card is a pişti, which scores {points} extra. A number that has come up already is the safest.",
        { points: rules.pisti },
      ),
    points:
      captured.some(Boolean) &&
      sentence(
        t(
          "Some taken cards score: each A {ace}, each J {jack}, {two} {two_of_clubs} and {ten} {ten_of_diamonds}. Whoever takes the most cards gets {most_cards} more at the end.",
        ),
        scoring,
      ),
    new_cards:
      deck_size < 40 && t("When both hands are empty, each of you gets four new cards, until the deck is used up."),
    last_cards:
      deck_size === 0 &&
      t(
        "These are the last cards. Whoever takes the pile last also gets whatever is left on it at the end. The higher score wins.",
      ),
  };
}
