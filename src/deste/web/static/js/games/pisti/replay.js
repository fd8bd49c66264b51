/** What the replay needs to know of Pişti. */

/** @type {import("../../replay/types.js").GameReplay} */
export const replay = {
  isVoid: (deck) => deck.slice(0, 4).every((card) => card[0] === "J"),
  deals: ["deal", "refill"],
  dealt(deck, view, seat, { players, leader }) {
    const first = (leader + view.hand_number - 1) % players;
    const start = 52 - view.deck_size - 4 * players + 4 * ((seat - first + players) % players);
    return deck.slice(start, start + 4);
  },
  lingersOn: ["capture"],
  captions: {},
};
