/** The home page's entry. */

import { staticUrl } from "../lib/dom.js";
import { language } from "../lib/i18n.js";
import { startDaily } from "./events/daily.js";
import { startLobby } from "./lobby.js";
import { startNamedGames } from "./named-games.js";
import { startNewTable } from "./new-table.js";
import { startQuickMatch } from "./quick-match.js";
import * as teachMe from "./teach-me.js";
import { startWhoIsHere } from "./who-is-here.js";

/** Puts the table's files in the browser's cache while this page is being read. Safari ignores a prefetch link. */
function fetchTable() {
  const files = ["joined/js/live/main.js", "joined/css/live/main.css", `strings/${language}-table.js`];
  // A failure costs nothing: the table's page then fetches the file itself.
  for (const file of files)
    fetch(staticUrl(file), { keepalive: true })
      .then((answer) => answer.blob())
      .catch(() => {});
}

export function start() {
  teachMe.start();
  startNamedGames();
  startDaily();
  startNewTable();
  startQuickMatch();
  fetchTable();
  startLobby();
  startWhoIsHere();
}
