/** Who sits where, on whose side, and what they are called. */

import { t } from "../lib/i18n.js";

/** @typedef {import("./types.js").Scene} Scene */

/** @param {import("./types.js").Person} person */
export function personName(person) {
  return person.name ?? t("Deleted player");
}

/** @param {Scene} scene @param {number} seat */
export function seatName({ seats }, seat) {
  const sitter = seats[seat];
  if (sitter.kind === "person") return personName(sitter);
  if (sitter.kind === "open") return t("Open seat");
  const bots = seats.filter(({ kind }) => kind === "bot");
  return bots.length > 1 ? t("Bot {number}", { number: bots.indexOf(sitter) + 1 }) : t("Bot");
}

/** @param {Scene} scene @param {number[]} seats */
export function seatNames(scene, seats) {
  return seats.map((seat) => seatName(scene, seat)).join(", ");
}

/** The seats that win or lose together. @param {Scene} scene */
export function sidesOf({ table, seats }) {
  const count = table.rules.partners ? 2 : seats.length;
  const numbers = [...seats.keys()];
  return numbers.slice(0, count).map((side) => numbers.filter((seat) => seat % count === side));
}

/** Which of the four side colours a seat has. @param {Scene} scene @param {number} seat */
export function colourOf(scene, seat) {
  return sidesOf(scene).findIndex((side) => side.includes(seat));
}

/** @param {Scene} scene */
export function nearestSeat(scene) {
  return scene.seat ?? 0;
}

/** How many turns after the nearest seat this one plays. @param {Scene} scene @param {number} seat */
export function stepsFromNearest(scene, seat) {
  return (seat - nearestSeat(scene) + scene.seats.length) % scene.seats.length;
}

/** @param {Scene} scene */
export function ownSeat({ seats, seat }) {
  const sitter = seat === null ? null : seats[seat];
  return sitter?.kind === "person" ? sitter : null;
}

/** @param {import("./types.js").Seat[]} seats */
export function isFull(seats) {
  return seats.every(({ kind }) => kind !== "open");
}

/** Whether more than one seat is a person's, or may become one. @param {import("./types.js").Seat[]} seats */
export function hasCompany(seats) {
  return seats.filter(({ kind }) => kind !== "bot").length > 1;
}
