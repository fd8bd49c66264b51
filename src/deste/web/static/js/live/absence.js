/** Seated people who are offline, and handing their seats to bots. */

import { ownSeat } from "../board/seating.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/keyed.js";

/** @typedef {import("./page.js").LivePage} LivePage */
/** @typedef {import("../board/types.js").Scene} Scene */

/** The server waits as long before it lets a seat go, so that a reload costs nobody their seat. */
const GONE_AFTER_MS = 10_000;

/** @param {LivePage} page @param {{ online: boolean[], spectators: number }} presence */
export function receivePresence(page, { online, spectators }) {
  const { latest, offlineSince: before } = page.state;
  /** @type {Record<string, number>} */
  const offlineSince = {};
  for (const [seat, sitter] of latest?.seats.entries() ?? []) {
    if (sitter.kind !== "person" || online[seat]) continue;
    offlineSince[sitter.id] = before[sitter.id] ?? Date.now();
    if (!before[sitter.id]) setTimeout(() => page.update(), GONE_AFTER_MS + 50);
  }
  page.update({ online, spectators, offlineSince });
}

/** The seats of the people who are offline. @param {LivePage} page @param {Scene} scene @param {number} [ms] for at least so long */
export function offlineSeats(page, { seats }, ms = 0) {
  return [...seats.keys()].filter((seat) => {
    const sitter = seats[seat];
    return sitter.kind === "person" && !sitter.left && Date.now() - page.state.offlineSince[sitter.id] >= ms;
  });
}

/** The seats of those who have been offline for longer than a reload takes. @param {LivePage} page @param {Scene} scene */
export function goneSeats(page, scene) {
  return offlineSeats(page, scene, GONE_AFTER_MS);
}

/** The seats that this player may hand to a bot. @param {LivePage} page @param {Scene} scene */
export function replaceableSeats(page, scene) {
  const open = !scene.table.rated && !scene.table.owner && scene.status !== "over" && scene.status !== "closed";
  return open && ownSeat(scene) ? goneSeats(page, scene) : [];
}

/** @param {LivePage} page @param {number} seat @param {string} kind its classes @param {string} [name] unless it stands beside the button */
export function replaceButton(page, seat, kind, name) {
  const replace = () => {
    page.request({ type: "replace", seat });
    document.querySelector("dialog")?.close();
  };
  const label = name ? t("Let a bot play for {name}", { name }) : t("Let a bot play");
  return button(label, replace, { class: kind, "data-replace": seat });
}

/** Whether a bot was given this visitor's seat while they were offline. @param {LivePage} page @param {Scene} scene */
export function mayTakeSeatBack({ state: { player } }, { status, seats }) {
  const underWay = status === "playing" || status === "drawing";
  return underWay && seats.some((each) => each.kind === "bot" && each.handed_over && each.first?.id === player?.id);
}
