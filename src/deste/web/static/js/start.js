/** The one module that acts on import. It starts the page's entry, which base.html names. */

import { startChallenges } from "./lib/challenges.js";
import { find } from "./lib/dom.js";
import { setUpDropDowns } from "./lib/drop-downs.js";
import { registerServiceWorker } from "./lib/installable.js";
import { setUpLanguageButtons } from "./lib/language.js";
import { setUpRoomNotices } from "./lib/room-notices.js";
import { goOnLooking } from "./lib/still-looking.js";
import { guardTaps } from "./lib/taps.js";
import { translateFormErrors } from "./lib/validation.js";

guardTaps();
setUpDropDowns();
setUpLanguageButtons();
translateFormErrors();
setUpRoomNotices();
registerServiceWorker();
startChallenges();
goOnLooking();
startEntry();

async function startEntry() {
  if (!Array.prototype.at || !globalThis.HTMLDialogElement) (await import("./lib/stand-ins.js")).addStandIns();
  if (document.querySelector("#entry")) (await import(find("#entry", HTMLScriptElement).src)).start();
}
