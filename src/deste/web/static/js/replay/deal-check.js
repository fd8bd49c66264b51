/** Checks a finished match's deals from its revealed secret. */

import { replayOf } from "../games/index.js";
import { commitmentOf, shuffledDeck } from "./shuffle.js";

/**
 * @typedef {object} MatchRecord
 * @property {string} game
 * @property {Record<string, any>} rules
 * @property {string} commitment
 * @property {string} secret
 * @property {string[]} entropy
 * @property {string[]} decks
 * @property {{ cards: string } | null} draw
 * @typedef {{ view: any, hands: string[][], events: { type: string }[] }} Frame
 */

/** @param {import("./types.js").GameReplay} game @param {MatchRecord} record @param {string[][]} decks @param {Frame[]} frames */
function handsFollowDecks(game, { rules }, decks, frames) {
  const used = decks.filter((deck) => !game.isVoid(deck));
  const deals = frames.filter(({ events }) => events.some(({ type }) => game.deals.includes(type)));
  return (
    deals.at(-1)?.view.hand_number === used.length &&
    deals.every((frame) => {
      const deck = used[frame.view.hand_number - 1] ?? [];
      return frame.hands.every(
        (hand, seat) => `${[...hand].sort()}` === `${game.dealt(deck, frame.view, seat, rules).sort()}`,
      );
    })
  );
}

/**
 * Each finding is true, false, or null where this browser has nothing to compare. Entropy that was "unused" is no
 * failure: a player's first entropy stands, and this browser cannot know what their other devices sent.
 * @param {MatchRecord} record @param {Frame[]} frames @param {import("../lib/saved-commitments.js").SavedCommitment | undefined} saved
 */
export async function checkFairness(record, frames, saved) {
  const { secret, entropy, draw } = record;
  const commitment = commitmentOf(secret);
  const decks = record.decks.map((_, index) => shuffledDeck(secret, entropy, index + 1));
  const drawn = !draw || shuffledDeck(secret, entropy, 0).slice(0, 4).join(" ") === draw.cards;
  return {
    secret: commitment === record.commitment,
    decks: drawn && decks.every((deck, index) => deck.join(" ") === record.decks[index]),
    hands: handsFollowDecks(await replayOf(record.game), record, decks, frames),
    commitment: saved ? saved.commitment === commitment : null,
    entropy: saved?.played && saved.entropy ? entropy.includes(saved.entropy) || "unused" : null,
  };
}
