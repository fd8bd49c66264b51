/** The review's reasons in words. The codes are those of deste.bots.review. */

import { chip } from "../board/cards.js";
import { t } from "../lib/i18n.js";
import { sentence } from "../lib/keyed.js";

/** @type {Record<string, string | undefined>} */
const REASONS = {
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
};

/** @param {import("./types.js").Judgement} judgement */
export function explain({ reason }) {
  const words = reason && REASONS[reason.code];
  return words ? sentence(words, { ...reason, card: chip(reason.card), played: chip(reason.played) }) : null;
}
