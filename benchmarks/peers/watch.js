// Plays a given match on a peer through that peer's own client library, and prints what each seat saw after each move.
// Usage: node watch.js PEER PORT < {"target", "decks", "plays": [[seat, card], …]}

import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Client as Colyseus } from "@colyseus/sdk";
import { Client, LobbyClient } from "boardgame.io/dist/cjs/client.js";
import { SocketIO } from "boardgame.io/dist/cjs/multiplayer.js";
import { Pisti } from "./boardgame-game.js";

/** @typedef {{board: () => import("./pisti.js").Board | undefined, play: (place: number) => void}} Player */

const MOVES_A_HAND = 48;

/** @type {Record<string, (server: string, setupData: object) => Promise<Player[]>>} */
const SIT_DOWN = {
  async "boardgame.io"(server, setupData) {
    const lobby = new LobbyClient({ server });
    const { matchID } = await lobby.createMatch("pisti", { numPlayers: 2, setupData });
    const sit = async (/** @type {string} */ playerID) => {
      const { playerCredentials } = await lobby.joinMatch("pisti", matchID, { playerID, playerName: playerID });
      const multiplayer = SocketIO({ server, socketOpts: { transports: ["websocket"], forceNew: true } });
      const client = Client({ game: Pisti, multiplayer, matchID, playerID, credentials: playerCredentials });
      client.start();
      return { board: () => client.getState()?.G.board, play: client.moves.play };
    };
    return [await sit("0"), await sit("1")];
  },

  async colyseus(server, options) {
    const client = new Colyseus(server);
    const first = await client.create("pisti", { ...options, seat: 0 });
    return [first, await client.joinById(first.roomId, { seat: 1 })].map((room) => {
      room.onMessage("result", () => {});
      return {
        board: () => (room.state?.handNumber ? room.state.toJSON() : undefined),
        play: (place) => room.send("play", place),
      };
    });
  },
};

const [peer, port] = process.argv.slice(2);
const { plays, ...options } = await json(process.stdin);
const players = await SIT_DOWN[peer](`http://127.0.0.1:${port}`, options);

/** @param {import("./pisti.js").Board | undefined} board */
function movesMade(board) {
  return board && board.handNumber * MOVES_A_HAND - board.deckSize - board.seats[0].handSize - board.seats[1].handSize;
}

/** @param {number} moves */
async function boardsAfter(moves) {
  while (!players.every((player) => movesMade(player.board()) === moves)) await sleep(1);
  return players.map((player) => player.board());
}

const seen = [await boardsAfter(0)];
for (const [seat, card] of plays) {
  players[seat].play(seen.at(-1)[seat].seats[seat].hand.indexOf(card));
  seen.push(await boardsAfter(seen.length));
}
process.stdout.write(JSON.stringify(seen), () => process.exit());
