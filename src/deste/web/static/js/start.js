/** The one module that acts on import. It starts the page's entry, which base.html names. */

import { find } from "./lib/dom.js";
import { registerServiceWorker } from "./lib/installable.js";
import { setUpLanguageButtons } from "./lib/language.js";
import { translateFormErrors } from "./lib/validation.js";
import { ignoreSecondTaps } from "./site/double-taps.js";

if (document.body.matches(".site")) ignoreSecondTaps();
setUpLanguageButtons();
translateFormErrors();
registerServiceWorker();
startEntry();

async function startEntry() {
  if (!Array.prototype.at || !globalThis.HTMLDialogElement) (await import("./lib/stand-ins.js")).addStandIns();
  if (document.querySelector("#entry")) (await import(find("#entry", HTMLScriptElement).src)).start();
}
