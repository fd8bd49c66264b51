/** The account page. The server draws only the forms that fit the visitor. */

import { api, isGuestWithMatches } from "../lib/api.js";
import { el, find } from "../lib/dom.js";
import { formatDate, t } from "../lib/i18n.js";
import { showBotAccounts } from "./bot-accounts.js";
import { actionButton, attempt, confirmed, goTo, onSubmit } from "./forms.js";
import { showHistory } from "./history.js";
import { pagedList, row } from "./lists.js";
import { personLabel, tag } from "./people.js";
import { hasAccount } from "./seating.js";
import { showRecoveryCode } from "./shown-once.js";

/** Where the visitor was going when asked to sign in. It must be a page of this room. */
function nextPage() {
  const next = new URLSearchParams(location.search).get("next") ?? "";
  return /^(\/[\w%-]+)+(\?[\w%=&-]*)?$/.test(next) ? next : "/";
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

function showSignIns() {
  const area = find("#sign-ins");
  const endOthers = find("#end-others");
  /** @param {{ id: string, device: string | null, created_at: number, current: boolean }} signIn @returns {HTMLElement} */
  function draw({ id, device, created_at, current }) {
    const end = () => api("DELETE", `/api/me/sessions/${id}`).then(refresh);
    const what = el("p", { class: "people" }, device ?? t("Unknown device"), current && tag(t("this one"), "good"));
    const when = el("p", { class: "hint" }, t("Signed in: {date}", { date: formatDate(created_at) }));
    return row([what, when], !current && actionButton(area, t("Sign out"), end));
  }
  const load = pagedList(area, { path: "/api/me/sessions", items: "sessions", draw });
  const refresh = async () => endOthers.parentElement?.toggleAttribute("hidden", (await load()) < 2);
  endOthers.onclick = () => attempt(area, () => api("DELETE", "/api/me/sessions").then(refresh), endOthers);
  attempt(area, refresh);
  return refresh;
}

/** A guest who becomes someone else can never come back to what they had, so they are asked first. */
async function mayLeaveGuestBehind() {
  if (!document.querySelector("#rename") || !(await isGuestWithMatches())) return true;
  const consequence = t(
    "You have seats or matches as a guest, and you will lose them. To keep them, create a new account instead.",
  );
  return confirmed(t("Leave your guest's matches behind?"), consequence, t("Sign in"));
}

/** @param {string} path @param {Record<string, string>} fields */
async function enter(path, fields) {
  const { recovery_code } = await api("POST", path, fields);
  if (recovery_code) await showRecoveryCode(recovery_code);
  await goTo(nextPage());
}

/** An invitation's link has its code in the fragment. */
function fillInInvitation() {
  const code = new URLSearchParams(location.hash.slice(1)).get("invitation");
  const field = document.querySelector("#sign-up-invitation");
  if (!code || !(field instanceof HTMLInputElement)) return;
  field.value = code;
  find("#sign-up-name").focus();
}

export function start() {
  const refreshSignIns = hasAccount() ? showSignIns() : null;
  if (document.querySelector("#bots")) showBotAccounts();
  fillInInvitation();
  addEventListener("hashchange", fillInInvitation);
  onSubmit("#sign-in", async (fields) => (await mayLeaveGuestBehind()) && enter("/api/sessions", fields));
  onSubmit("#recover", async (fields) => (await mayLeaveGuestBehind()) && enter("/api/recovery", fields));
  onSubmit("#sign-up", (fields) => enter("/api/accounts", fields));
  onSubmit("#renew-code", async (fields) => {
    await showRecoveryCode((await api("POST", "/api/me/recovery-code", fields)).recovery_code);
    location.reload();
  });
  onSubmit("#rename", (fields) => api("PATCH", "/api/me", fields).then(() => location.reload()));
  onSubmit("#delete-account", (fields) => api("DELETE", "/api/me", fields).then(() => goTo("/")));
  onSubmit("#change-password", async (fields, form) => {
    await api("PUT", "/api/me/password", fields);
    form.reset();
    await refreshSignIns?.();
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
