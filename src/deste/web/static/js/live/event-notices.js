/** Tells everyone what happened at the table apart from the cards: clocks, comings and goings, new point values. */

import { cardName } from "../board/cards.js";
import { takeOverText } from "../board/first-holders.js";
import { announce, tell } from "../board/notices.js";
import { seatName } from "../board/seating.js";
import { t } from "../lib/i18n.js";

/** @typedef {import("../board/types.js").State} State */

/** @param {import("../board/types.js").TableEvent} event @param {State} state @param {State} before */
function words(event, state, before) {
  const { type, seat } = event;
  if (type === "points") return t("The administrator changed the point values. The scores follow at once.");
  if (type === "seated") return t("First dealer: {name}", { name: seatName(state, event.dealer) });
  if (seat === undefined) return null;
  // Someone who leaves is no longer in the new state.
  const name = seatName(type === "left" ? before : state, seat);
  const own = seat === before.seat;
  const sitter = before.seats[seat];
  if (type === "timeout" && !(sitter.kind === "person" && (sitter.away || sitter.left))) {
    return own
      ? t("Your time ran out, so the clock played for you.")
      : t("Time ran out: {name}. The clock played.", { name });
  }
  if (type === "unseated" && own) return t("You no longer have a seat at this table.");
  const now = state.seats[seat];
  if (type === "left" && now.kind === "bot" && now.handed_over) {
    return t("{name} is offline, so {bot} took over.", { name, bot: seatName(state, seat) });
  }
  if (own || seat === state.seat) return null;
  if (type === "away") return t("{name} is away.", { name });
  if (type === "back") return t("{name} is back.", { name });
  return type === "left" ? (takeOverText(state, seat) ?? t("{name} has left.", { name })) : null;
}

/** Whether this move was made to finish a hand, and more will follow. @param {State} state */
export function isBeingFinished({ events }) {
  return events[0]?.type === "finish" && !events.some(({ type }) => type === "hand_end");
}

/** @param {State} state @param {State} before */
export function tellEvents(state, before) {
  const lines = state.events.map((event) => words(event, state, before)).filter(Boolean);
  if (isBeingFinished(state) && !isBeingFinished(before)) {
    lines.push(t("No card can change the score, so the hand is played out."));
  }
  if (lines.length) tell(lines.join(" "));
  for (const { type, seat } of state.events) {
    if (type === "joined") announce(t("{name} sits down.", { name: seatName(state, seat) }));
    if (type !== "draw") continue;
    const cards = state.draw?.map((card, drawer) => `${seatName(state, drawer)}: ${cardName(card)}`) ?? [];
    announce(t("The seat draw: {cards}.", { cards: cards.join("; ") }));
  }
}
