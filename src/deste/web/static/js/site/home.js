/** The home page's entry. */

import { startLobby } from "./lobby.js";
import { startNamedGames } from "./named-games.js";
import { startNewTable } from "./new-table.js";
import { startQuickMatch } from "./quick-match.js";

export function start() {
  startNamedGames();
  startNewTable();
  startQuickMatch();
  startLobby();
}
