// Two-player Pişti with the standard points, for both peers. It changes in place the `board` that players see,
// which is plain data on boardgame.io and a schema on Colyseus, and the `secret` that they do not.

export const DECK = [..."23456789TJQKA"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const HAND_SIZE = 4;
const PISTI = 10;
const MOST_CARDS = 3;
const MARS_MARGIN = 20;

/**
 * @typedef {{hand: string[], handSize: number, score: number, handPoints: number, captured: number, pistis: number,
 *   sheet: number[]}} Seat
 * @typedef {{seats: Seat[], turn: number, top: string, pileSize: number, deckSize: number, handNumber: number,
 *   leader: number, lastSeat: number, lastCard: string, over: boolean}} Board
 * @typedef {{target: number, decks: string[][], stock: string[], pile: string[], lastCapturer: number}} Secret
 * @typedef {(cards: string[]) => string[]} Shuffle
 */

/**
 * `decks` are dealt before any shuffling, so that a match can be compared with Deste's.
 * @param {{target?: number, decks?: string[][]}} options
 * @returns {Secret}
 */
export function newSecret({ target = 0, decks = [] }) {
  return { target, decks, stock: [], pile: [], lastCapturer: 0 };
}

/** @param {Board} board @param {Secret} secret @param {Shuffle} shuffle */
export function deal(board, secret, shuffle) {
  let deck;
  do {
    deck = [...(secret.decks.shift() ?? shuffle(DECK))];
  } while (deck.slice(0, 4).every(isJack));
  const pile = deck.splice(0, 4);
  while (isJack(pile[3])) pile.unshift(...pile.splice(3));
  secret.pile = pile;
  secret.stock = deck;
  board.leader = board.turn = board.handNumber % 2;
  board.handNumber += 1;
  for (const seat of board.seats) seat.handPoints = seat.captured = seat.pistis = 0;
  refill(board, secret);
  showPile(board, secret);
}

/**
 * Plays the card at a place in the seat's hand. Returns false, and changes nothing, if that is not allowed.
 * @param {Board} board @param {Secret} secret @param {number} number @param {number} place @param {Shuffle} shuffle
 */
export function play(board, secret, number, place, shuffle) {
  const seat = board.seats[number];
  if (board.over || number !== board.turn || !Number.isInteger(place) || place < 0 || place >= seat.handSize) {
    return false;
  }
  const [card] = seat.hand.splice(place, 1);
  const matches = board.top[0] === card[0];
  const size = secret.pile.push(card);
  seat.handSize -= 1;
  if (size > 1 && (matches || isJack(card))) capture(seat, secret, number, size === 2 && matches && !isJack(card));
  board.lastSeat = number;
  board.lastCard = card;
  board.turn = 1 - number;
  if (!board.seats[board.turn].handSize) {
    if (secret.stock.length) refill(board, secret);
    else endHand(board, secret, shuffle);
  }
  showPile(board, secret);
  return true;
}

/** @param {Board} board @param {Secret} secret */
export function result(board, secret) {
  const scores = board.seats.map((seat) => seat.score);
  const winners = [0, 1].filter((number) => scores[number] >= scores[1 - number]);
  return { scores, winners, mars: !secret.target && Math.abs(scores[0] - scores[1]) > MARS_MARGIN };
}

/** @param {string} card */
function isJack(card) {
  return card[0] === "J";
}

/** @param {string} card */
function worth(card) {
  return card === "TD" ? 3 : card === "2C" ? 2 : Number(card[0] === "A" || isJack(card));
}

/** @param {Seat} seat @param {number} points */
function award(seat, points) {
  seat.handPoints += points;
  seat.score += points;
}

/** @param {Seat} seat @param {Secret} secret @param {number} number @param {boolean} isPisti */
function capture(seat, secret, number, isPisti) {
  const cardPoints = secret.pile.reduce((sum, card) => sum + worth(card), 0);
  award(seat, cardPoints + (isPisti ? PISTI : 0));
  seat.captured += secret.pile.length;
  seat.pistis += Number(isPisti);
  secret.pile = [];
  secret.lastCapturer = number;
}

/** @param {Board} board @param {Secret} secret */
function refill(board, secret) {
  for (const number of [board.leader, 1 - board.leader]) {
    board.seats[number].hand.push(...secret.stock.splice(0, HAND_SIZE));
    board.seats[number].handSize = HAND_SIZE;
  }
  board.deckSize = secret.stock.length;
}

/** @param {Board} board @param {Secret} secret */
function showPile(board, secret) {
  board.top = secret.pile.at(-1) ?? "";
  board.pileSize = secret.pile.length;
}

/** @param {Board} board @param {Secret} secret @param {Shuffle} shuffle */
function endHand(board, secret, shuffle) {
  capture(board.seats[secret.lastCapturer], secret, secret.lastCapturer, false);
  for (const seat of board.seats) {
    if (seat.captured > DECK.length / 2) award(seat, MOST_CARDS);
    seat.sheet.push(seat.handPoints);
  }
  const [one, other] = board.seats.map((seat) => seat.score);
  if (!secret.target || (Math.max(one, other) >= secret.target && one !== other)) board.over = true;
  else deal(board, secret, shuffle);
}
