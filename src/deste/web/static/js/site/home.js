import { startLobby } from "./lobby.js";
import { startNewTable } from "./new-table.js";
import { startQuickMatch } from "./quick.js";
import { startSolo } from "./solo.js";

startSolo();
startNewTable();
startQuickMatch();
startLobby();
