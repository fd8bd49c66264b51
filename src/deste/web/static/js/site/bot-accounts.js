/** The part of the account page where a person makes accounts for their programs. */

import { api } from "../lib/api.js";
import { el, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { actionButton, attempt, confirmed, onSubmit } from "./forms.js";
import { pagedList, row } from "./lists.js";
import { personLabel, tag } from "./people.js";
import { showOnce } from "./shown-once.js";

/** @param {{ token: string }} answer */
function showToken({ token }) {
  const advice = t(
    "Give this to your program, as in {command}. Whoever has it plays as the bot. It is shown only now.",
    {
      command: "deste connect URL BOT --token TOKEN",
    },
  );
  return showOnce(t("The bot's token"), advice, token);
}

export function showBotAccounts() {
  const area = find("#bots");
  /** @param {import("./types.js").Person & { banned: boolean }} bot @returns {HTMLElement} */
  function draw(bot) {
    const path = `/api/me/bots/${bot.id}`;
    async function renew() {
      if (!(await confirmed(t("Make a new token?"), t("The old token stops working at once."), t("New token")))) return;
      await showToken(await api("POST", `${path}/token`));
    }
    async function erase() {
      const consequence = t(
        "The name, ratings and profile of {name} are erased for good. Other players keep their matches together, without the name.",
        { name: bot.name ?? "" },
      );
      if (!(await confirmed(t("Delete this account?"), consequence, t("Delete for good")))) return;
      await api("DELETE", path).then(refresh);
    }
    const buttons = [
      actionButton(area, t("New token"), renew),
      actionButton(area, t("Delete the bot"), erase, "danger"),
    ];
    const who = el("p", { class: "people" }, personLabel(bot), bot.banned && tag(t("banned"), "bad"));
    return row([who], el("div", { class: "actions" }, buttons));
  }
  const refresh = pagedList(area, { path: "/api/me/bots", items: "bots", draw });
  attempt(area, refresh);
  onSubmit("#bots", async (fields, form) => {
    await showToken(await api("POST", "/api/me/bots", fields));
    form.reset();
    await refresh();
  });
}
