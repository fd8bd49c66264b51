/** A seat that a bot took over still counts as its first holder's. */

import { t } from "../lib/i18n.js";
import { seatName } from "./seating.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Seat} Seat */

/** The person who holds a seat, or held it first. @param {Seat} sitter @returns {import("./types.js").Person | null} */
export function holderOf(sitter) {
  if (sitter.kind === "person") return sitter;
  return (sitter.kind === "bot" && sitter.first) || null;
}

/**
 * The scene with each first holder back in their seat, apart from those in `takenOver`.
 * @template {Scene} S @param {S} scene @param {number[]} [takenOver] @returns {S}
 */
export function withFirstHolders(scene, takenOver = []) {
  const seats = scene.seats.map((sitter, seat) => {
    const first = sitter.kind === "bot" && !takenOver.includes(seat) && holderOf(sitter);
    return first ? { kind: "person", ready: true, away: false, left: false, rating: null, ...first } : sitter;
  });
  return { ...scene, seats };
}

/** Who took this seat over from whom, if anyone did. @param {Scene} scene @param {number} seat */
export function takeOverText(scene, seat) {
  const sitter = scene.seats[seat];
  if (sitter.kind !== "bot" || !holderOf(sitter)) return null;
  return t("{name} has left, and {bot} took over.", {
    name: seatName(withFirstHolders(scene), seat),
    bot: seatName(scene, seat),
  });
}
