// Pişti on Colyseus: a room a match, with each hand in its owner's view alone.

import { parseArgs } from "node:util";
import { Room, Server } from "@colyseus/core";
import { StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { deal, newSecret, play, result } from "./pisti.js";

const Seat = schema(
  {
    hand: t.array("string").view(),
    handSize: t.uint8(),
    score: t.uint16().default(0),
    handPoints: t.uint16(),
    captured: t.uint8(),
    pistis: t.uint8(),
    sheet: t.array("uint16"),
  },
  "Seat",
);

const Board = schema(
  {
    seats: t.array(Seat),
    turn: t.uint8(),
    top: t.string(),
    pileSize: t.uint8(),
    deckSize: t.uint8(),
    handNumber: t.uint8().default(0),
    leader: t.uint8(),
    lastSeat: t.uint8().default(0),
    lastCard: t.string().default(""),
    over: t.boolean().default(false),
  },
  "Board",
);

/** @type {import("./pisti.js").Shuffle} */
function shuffle(cards) {
  const deck = [...cards];
  for (let last = deck.length - 1; last > 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  return deck;
}

class PistiRoom extends Room {
  maxClients = 2;
  state = new Board();
  // Each move is pushed at once, so no room needs the usual timer. Turning it off would start a faster one.
  patchRate = 3_600_000;

  /** @param {Parameters<typeof newSecret>[0]} options */
  onCreate(options) {
    const secret = newSecret(options);
    this.state.seats.push(new Seat(), new Seat());
    deal(this.state, secret, shuffle);
    this.onMessage("play", (client, place) => {
      if (!play(this.state, secret, client.userData, place, shuffle)) return client.send("refused");
      if (this.state.over) this.broadcast("result", result(this.state, secret));
      this.broadcastPatch();
    });
  }

  /** @param {import("@colyseus/core").Client} client @param {{seat: number}} options */
  onJoin(client, { seat }) {
    if (this.clients.some((other) => other.userData === seat)) throw new Error("That seat is taken.");
    client.userData = seat;
    client.view = new StateView();
    client.view.add(this.state.seats[seat]);
  }
}

const { port } = parseArgs({ options: { port: { type: "string" } } }).values;
// Pings as seldom as Deste's, not every three seconds.
const server = new Server({ transport: new WebSocketTransport({ pingInterval: 30_000 }), greet: false });
server.define("pisti", PistiRoom);
await server.listen(Number(port), "127.0.0.1");
