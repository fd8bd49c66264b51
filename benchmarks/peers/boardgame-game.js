import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { deal, newSecret, play, result } from "./pisti.js";

/** @typedef {{board: import("./pisti.js").Board, secret: import("./pisti.js").Secret}} State */

const newSeat = () => ({ hand: [], handSize: 0, score: 0, handPoints: 0, captured: 0, pistis: 0, sheet: [] });
/** @param {{G: State}} context */
const toAct = ({ G }) => G.board.turn;

/** @type {import("boardgame.io").Game<State>} */
export const Pisti = {
  name: "pisti",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true,

  setup({ random }, options) {
    const pile = { top: "", pileSize: 0, deckSize: 0, lastSeat: 0, lastCard: "" };
    const board = { seats: [newSeat(), newSeat()], turn: 0, handNumber: 0, leader: 0, over: false, ...pile };
    const secret = newSecret(options ?? {});
    deal(board, secret, random.Shuffle);
    return { board, secret };
  },

  moves: {
    play: {
      client: false,
      move: ({ G, playerID, random }, place) =>
        play(G.board, G.secret, Number(playerID), place, random.Shuffle) ? undefined : INVALID_MOVE,
    },
  },

  turn: { minMoves: 1, maxMoves: 1, order: { first: toAct, next: toAct } },

  endIf: ({ G }) => (G.board.over ? result(G.board, G.secret) : undefined),

  playerView({ G: { board }, playerID }) {
    const seats = board.seats.map((seat, number) => (String(number) === playerID ? seat : { ...seat, hand: [] }));
    return { board: { ...board, seats } };
  },
};
