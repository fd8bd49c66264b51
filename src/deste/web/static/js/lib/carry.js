/** Opening the link that carries a guest to another browser. */

import { api, isGuestWithMatches } from "./api.js";
import { t } from "./i18n.js";

/** The code in the address, if there is one. It is taken out, since it works once. */
export function takeCarryCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("carry");
  if (code) history.replaceState(null, "", location.pathname);
  return code;
}

/** Another guest in this browser could never come back, so they are asked first. @param {string} code */
export async function becomeCarriedGuest(code) {
  const warning = t("This browser is another guest, who has seats or matches. Give them up, and use the link?");
  if (!(await isGuestWithMatches()) || confirm(warning)) await api("POST", "/api/handovers/redeem", { code });
}
