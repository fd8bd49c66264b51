/** The one module that acts on import. It starts the page's entry, which base.html names. */

import { find } from "./lib/dom.js";
import { setUpLanguageButtons } from "./lib/language.js";

setUpLanguageButtons();
if (document.querySelector("#entry")) import(find("#entry", HTMLScriptElement).src).then((entry) => entry.start());
