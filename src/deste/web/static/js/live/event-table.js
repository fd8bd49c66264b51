/** An event's table: the way back to its standings, and on to the next round's table. */

import { ownSeat } from "../board/seating.js";
import { el, fill } from "../lib/dom.js";
import { EventWatch, goToNewTable, noteTableVisit } from "../lib/event-watch.js";
import { t, tn, tp } from "../lib/i18n.js";
import { button } from "../lib/keyed.js";
import { url } from "../lib/urls.js";

const RETURN_SECONDS = 10;

/** @param {string} eventId @param {string} [style] */
export function standingsLink(eventId, style = "button primary") {
  return el("a", { class: style, href: url(`/e/${eventId}`) }, t("Back to the standings"));
}

/** A line that counts down, and then leaves for the standings unless it is stopped. @param {string} eventId */
export function returnSoon(eventId) {
  const words = el("span");
  /** @type {HTMLElement} */
  const line = el(
    "p",
    { id: "returning" },
    words,
    button(tp("page", "Stay here"), () => line.remove(), { class: "button small" }),
  );
  /** @param {number} seconds */
  const count = (seconds) => {
    if (!seconds) return location.assign(url(`/e/${eventId}`));
    fill(words, tn("Back to the standings in {n} second.", "Back to the standings in {n} seconds.", seconds));
    setTimeout(() => line.isConnected && count(seconds - 1), 1000);
  };
  count(RETURN_SECONDS);
  return line;
}

/**
 * Whoever comes after the match has begun takes their seat over from the clock. Whoever stays at a finished table, or
 * watches another, still gets to their next one.
 * @param {import("./page.js").LivePage} page
 */
export function setUpEventTable(page) {
  let arrived = false;
  let watching = false;
  return (/** @type {import("../board/types.js").Scene} */ scene) => {
    const [own, eventId] = [ownSeat(scene), scene.table.owner];
    const playing = own && scene.status !== "over" && scene.status !== "closed";
    if (eventId && playing && !arrived) {
      arrived = true;
      noteTableVisit(page.id);
      if (own.away) page.connection.send({ type: "back" });
    } else if (eventId && !playing && !watching) {
      watching = true;
      new EventWatch(eventId, goToNewTable);
    }
  };
}
