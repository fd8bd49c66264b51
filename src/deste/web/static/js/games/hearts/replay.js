/** What the replay needs to know of Hearts. */

import { t } from "../../lib/i18n.js";

/** @type {import("../../replay/types.js").GameReplay} */
export const replay = {
  isVoid: () => false,
  deals: ["deal"],
  dealt: (deck, view, seat, rules) => deck.filter((_, index) => (rules.dealer + view.hand_number + index) % 4 === seat),
  lingersOn: ["trick", "exchange"],
  captions: { pass: (name) => t("{name} has chosen three cards.", { name }) },
  reasons: {
    pass_high_spade: t("With few low spades to guard it, {card} was better passed."),
    keep_low_spades: t("Low spades like {played} protect you from the queen, so they are worth keeping."),
    pass_empties_suit: t("Passing {card} would have emptied its suit, which makes room for discards."),
    pass_high_card: t("{card} is more likely to take a trick than {played}."),
    take_jack: t("{card} would have won the jack of diamonds."),
    stop_moon: t("One player had taken every point so far, and {card} would have helped to stop a moon."),
    shoot_moon: t("You had taken every point so far, and {card} would have kept your moon alive."),
    unload_queen: t("This was a chance to give the queen of spades away."),
    own_queen: t("The queen of spades was likely to come back to you."),
    queen_still_out: t("The queen of spades was still out, and could fall under {played}."),
    could_duck: t("{card} would have lost the trick, and left its points to someone else."),
    duck_higher: t("{card} also loses the trick, and gets rid of a higher card."),
    free_trick: t("The trick had no points and you played last, so it was a free chance to get rid of {card}."),
    discard_high_spade: t("{card} could catch the queen of spades later, and this was a chance to get rid of it."),
    discard_higher: t("{card} was more likely than {played} to take a trick later."),
    safe_lead: t("Every other card of its suit was higher, so anyone who followed suit would beat {card}."),
    unbeatable_lead: t("Nobody could beat {played}, so it took whatever the others threw on it."),
  },
};
