// Pişti on boardgame.io, with its default store, which is in memory.

import { parseArgs } from "node:util";
import { Origins, Server } from "boardgame.io/dist/cjs/server.js";
import { Pisti } from "./boardgame-game.js";

const { port } = parseArgs({ options: { port: { type: "string" } } }).values;

// `port` goes to Node's listen() as it is, which is the only way to keep the server on loopback.
await Server({ games: [Pisti], origins: [Origins.LOCALHOST] }).run({ port: { host: "127.0.0.1", port: Number(port) } });
