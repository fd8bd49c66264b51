/** Who sits where, on whose side, and what they are called. */

import { sitterName } from "../lib/names.js";

/** @typedef {import("./types.js").Scene} Scene */

/** @param {Scene} scene @param {number} seat */
export function seatName({ seats }, seat) {
  return sitterName(seats[seat]);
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
