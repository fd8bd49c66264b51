/** The replay's place in the address: #move=12&seat=1, with &hand=2 at the deal that follows a hand's last move. */

/** @param {string} name */
function wholeNumber(name) {
  const text = new URLSearchParams(location.hash.slice(1)).get(name) ?? "";
  return /^\d+$/.test(text) ? Number(text) : null;
}

/** @param {number} seats how many there are */
export function seatInAddress(seats) {
  const seat = wholeNumber("seat");
  return seat !== null && seat < seats ? seat : null;
}

/** A move past the last means the last. @param {import("./timeline.js").Timeline} timeline */
export function positionInAddress(timeline) {
  const move = wholeNumber("move") ?? 0;
  const hand = (wholeNumber("hand") ?? 0) - 1;
  return timeline.hands[hand]?.first === move ? timeline.deals[hand] : timeline.after(move);
}

/** @param {import("./timeline.js").Timeline} timeline @param {number} position @param {number} seat */
export function addressOf(timeline, position, seat) {
  const { hand, move, frame } = timeline.at(position);
  return `#move=${move}${hand && !frame ? `&hand=${hand + 1}` : ""}&seat=${seat}`;
}
