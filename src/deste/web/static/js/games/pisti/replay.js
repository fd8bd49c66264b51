/** What the replay needs to know of Pişti. */

import { chip } from "../../board/cards.js";
import { t } from "../../lib/i18n.js";
import { sentence } from "../../lib/keyed.js";

/** @type {import("../../replay/types.js").GameReplay} */
export const replay = {
  isVoid: (deck) => deck.slice(0, 4).every((card) => card[0] === "J"),
  deals: ["deal", "refill"],
  dealt(deck, view, seat, { players, leader }) {
    const first = (leader + view.hand_number - 1) % players;
    const start = 52 - view.deck_size - 4 * players + 4 * ((seat - first + players) % players);
    return deck.slice(start, start + 4);
  },
  lingersOn: ["capture", "challenge"],
  captions: {
    claim: (name, _, card) => sentence(t("{name} lays {card} face down."), { name, card: chip(card) }),
    believe: (name, _, card) => sentence(t("{name} believes it. The card was {card}."), { name, card: chip(card) }),
    challenge: (name, { card }) => sentence(t("{name} challenges. The card was {card}."), { name, card: chip(card) }),
  },
};
