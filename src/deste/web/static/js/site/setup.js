/** The one-time link to become the administrator. Its code is in the fragment, which no log records. */

import { api } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { goTo, onSubmit, report } from "./forms.js";
import { showRecoveryCode } from "./shown-once.js";

export function start() {
  if (!location.hash) {
    report(find("#setup"), { error: t("This link has no code. Open the whole link that the server printed.") });
  }

  onSubmit("#setup", async (fields) => {
    const { recovery_code } = await api("POST", "/api/setup", { ...fields, code: location.hash.slice(1) });
    await showRecoveryCode(recovery_code);
    await goTo("/admin");
  });
}
