/**
 * The positions of a replay, and their frames, which are fetched a hand at a time.
 *
 * A hand's last move also deals the next hand. So that move has two positions, and a position's number is the
 * number of moves made plus the number of hands before it.
 */

import { api } from "../lib/api.js";

/** @typedef {import("./types.js").Hand} Hand */

export class Timeline {
  /** @type {Map<string, Promise<Hand>>} */
  #fetched = new Map();
  #path;

  /** @param {string} path @param {import("./types.js").Outline["hands"]} hands */
  constructor(path, hands) {
    this.#path = path;
    this.hands = hands;
    this.moves = hands[hands.length - 1].last;
    this.end = this.moves + hands.length - 1;
    /** The position of each hand's deal. */
    this.deals = hands.map(({ first }, hand) => first + hand);
  }

  /** `hand` counts from 0, and `frame` from that hand's deal. @param {number} position */
  at(position) {
    const hand = this.hands.findIndex(({ last }, index) => position <= last + index);
    const move = position - hand;
    return { hand, move, frame: move - this.hands[hand].first, endsHand: move === this.hands[hand].last };
  }

  /** The position just after this many moves. @param {number} move */
  after(move) {
    const within = Math.min(move, this.moves);
    return within + this.hands.findIndex(({ last }) => within <= last);
  }

  /** The position from which the move after that was chosen. @param {number} move */
  beforeNext(move) {
    return move >= this.moves ? this.end : this.after(move + 1) - 1;
  }

  /** @param {number} hand @param {number} seat @returns {Promise<Hand>} */
  fetch(hand, seat) {
    const path = `${this.#path}/replay/hands/${hand + 1}?seat=${seat}`;
    const answer = this.#fetched.get(path) ?? api("GET", path);
    this.#fetched.set(path, answer);
    answer.catch(() => this.#fetched.delete(path));
    return answer;
  }
}
