/** The entry of the page in place of a table that may not be seen yet. Its own player may be moving to this browser. */

import { api } from "../../lib/api.js";
import { find } from "../../lib/dom.js";
import { attempt } from "../forms.js";

export function start() {
  const code = new URLSearchParams(location.hash.slice(1)).get("carry");
  if (!code) return;
  history.replaceState(null, "", location.pathname);
  attempt(find("#hidden"), () => api("POST", "/api/handovers/redeem", { code }).then(() => location.reload()));
}
