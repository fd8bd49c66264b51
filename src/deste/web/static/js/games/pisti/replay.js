/** What the replay needs to know of Pişti. */

import { t } from "../../lib/i18n.js";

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
  reasons: {
    missed_pisti: t("{card} would have made a pişti."),
    missed_capture: t("{card} would have taken the pile."),
    capture_scores: t("{card} takes the pile too, and is worth points itself."),
    jack_not_needed: t("{card} takes the pile too, and saves your jack."),
    jack_for_last: t("The last capture also takes what is left at the end, so the jack was worth keeping."),
    jack_too_early: t("The pile showed no points, so the jack was worth keeping for a better one."),
    jack_dropped: t("A jack on an empty pile takes nothing."),
    rank_gone: t("The other three of its rank were gone or in your hand, so {card} was safe from a pişti."),
    rank_declined: t("The next player had already let that rank go by, so {card} was probably safe."),
    fewer_out: t("Unseen cards that could match: {card_out} for {card}, but {played_out} for {played}."),
    gave_points: t("{played} put points on the pile for the next player to take."),
    keep_safe_card: t("Nobody could match {played}, so it was worth keeping for an empty pile."),
  },
};
