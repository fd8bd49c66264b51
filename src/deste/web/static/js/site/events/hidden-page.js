/** The entry of the page in place of a table that may not be seen yet. Its own player may be moving to this browser. */

import { becomeCarriedGuest, takeCarryCode } from "../../lib/carry.js";
import { find } from "../../lib/dom.js";
import { attempt } from "../forms.js";

export function start() {
  const code = takeCarryCode();
  if (code) attempt(find("#hidden"), () => becomeCarriedGuest(code).then(() => location.reload()));
}
