/** The account page. The server draws only the forms that fit the visitor. */

import { api } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { actionButton, attempt, goTo, onSubmit } from "./forms.js";
import { showHistory } from "./history.js";
import { pagedList, row } from "./lists.js";
import { personLabel } from "./people.js";

/** Where the visitor was going when asked to sign in. It must be a page of this room. */
function nextPage() {
  const next = new URLSearchParams(location.search).get("next") ?? "";
  return /^(\/[\w-]+)+$/.test(next) ? next : "/";
}

function showBlocks() {
  const area = find("#blocks");
  /** @param {import("./types.js").Person} person @returns {HTMLElement} */
  function draw(person) {
    const unblock = () => api("DELETE", `/api/me/blocks/${person.id}`).then(refresh);
    return row([personLabel(person)], actionButton(area, t("Unblock"), unblock));
  }
  const refresh = pagedList(area, { path: "/api/me/blocks", items: "players", draw });
  attempt(area, refresh);
}

export function start() {
  onSubmit("#sign-in", (fields) => api("POST", "/api/sessions", fields).then(() => goTo(nextPage())));
  onSubmit("#sign-up", (fields) => api("POST", "/api/accounts", fields).then(() => goTo(nextPage())));
  onSubmit("#rename", (fields) => api("PATCH", "/api/me", fields).then(() => location.reload()));
  onSubmit("#delete-account", (fields) => api("DELETE", "/api/me", fields).then(() => goTo("/")));
  onSubmit("#change-password", async (fields, form) => {
    await api("PUT", "/api/me/password", fields);
    form.reset();
    return t("The password is changed, and your other devices are signed out.");
  });

  document.querySelector("#sign-out")?.addEventListener("click", () => {
    attempt(find("#session"), () => api("DELETE", "/api/sessions").then(() => goTo("/")));
  });

  if (document.querySelector("#history")) {
    showHistory("/api/me/matches");
    showBlocks();
  }
}
