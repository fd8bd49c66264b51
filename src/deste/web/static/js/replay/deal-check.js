/** Checks a finished match's deals from its revealed secret. */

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

/**
 * The cards that a deck gives a seat, by the rules of each game, at a frame where cards have just been dealt.
 * @type {Record<string, { isVoid: (deck: string[]) => boolean, dealt: (deck: string[], frame: Frame, seat: number, rules: any) => string[] }>}
 */
const DEALS = {
  hearts: {
    isVoid: () => false,
    dealt: (deck, { view }, seat, rules) =>
      deck.filter((_, index) => (rules.dealer + view.hand_number + index) % 4 === seat),
  },
  pisti: {
    isVoid: (deck) => deck.slice(0, 4).every((card) => card[0] === "J"),
    dealt(deck, { view }, seat, { players, leader }) {
      const first = (leader + view.hand_number - 1) % players;
      const start = 52 - view.deck_size - 4 * players + 4 * ((seat - first + players) % players);
      return deck.slice(start, start + 4);
    },
  },
};

/** @param {MatchRecord} record @param {string[][]} decks @param {Frame[]} frames */
function handsFollowDecks({ game, rules }, decks, frames) {
  const { isVoid, dealt } = DEALS[game];
  const used = decks.filter((deck) => !isVoid(deck));
  const deals = frames.filter(({ events }) => events.some(({ type }) => type === "deal" || type === "refill"));
  return (
    deals.at(-1)?.view.hand_number === used.length &&
    deals.every((frame) => {
      const deck = used[frame.view.hand_number - 1] ?? [];
      return frame.hands.every((hand, seat) => `${[...hand].sort()}` === `${dealt(deck, frame, seat, rules).sort()}`);
    })
  );
}

/**
 * Each finding is true, false, or null where this browser has nothing to compare.
 * @param {MatchRecord} record @param {Frame[]} frames @param {import("../lib/saved-commitments.js").SavedCommitment | undefined} saved
 */
export function checkFairness(record, frames, saved) {
  const { secret, entropy, draw } = record;
  const commitment = commitmentOf(secret);
  const decks = record.decks.map((_, index) => shuffledDeck(secret, entropy, index + 1));
  const drawn = !draw || shuffledDeck(secret, entropy, 0).slice(0, 4).join(" ") === draw.cards;
  return {
    secret: commitment === record.commitment,
    decks: drawn && decks.every((deck, index) => deck.join(" ") === record.decks[index]),
    hands: handsFollowDecks(record, decks, frames),
    commitment: saved ? saved.commitment === commitment : null,
    entropy: saved?.played && saved.entropy ? entropy.includes(saved.entropy) : null,
  };
}
