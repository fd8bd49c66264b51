/** Lists of players to follow and challenge: the few on the home page, and the page of them all, whose entry this is. */

import { api } from "../lib/api.js";
import { el, find } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { challengeButton, openChallenge } from "./challenge-dialog.js";
import { actionButton, attempt, onSubmit } from "./forms.js";
import { keepFresh, pagedList, row, showRows } from "./lists.js";
import { personLabel, tag } from "./people.js";
import { becomePlayer } from "./seating.js";

/** @typedef {import("./types.js").Person & { followed: boolean, here?: boolean }} Listed */

const REFRESH_MS = 10_000;
const ON_HOME = 4;

/** @param {string} id @param {boolean} following */
export async function setFollowing(id, following) {
  await becomePlayer();
  await api(following ? "PUT" : "DELETE", `/api/me/follows/${id}`);
}

/** @param {Listed} person @param {HTMLElement} actions */
function personRow(person, actions) {
  const drawn = row(
    [el("p", { class: "people" }, personLabel(person), person.here && tag(t("here now"), "good"))],
    actions,
  );
  drawn.dataset.key = person.id;
  return drawn;
}

/** @param {(person: Listed) => HTMLElement} draw @param {number} [most] */
async function showWhoIsHere(draw, most) {
  /** @type {{ count: number, players: Listed[] }} */
  const { count, players } = await api("GET", "/api/here");
  const area = find("#here");
  find(".count", HTMLElement, area).textContent = count ? tn("{n} other player", "{n} other players", count) : "";
  showRows(area, players.slice(0, most).map(draw));
}

export function startWhoIsHere() {
  const draw = (/** @type {Listed} */ person) => personRow(person, challengeButton([person]));
  keepFresh(find("#here"), () => showWhoIsHere(draw, ON_HOME), REFRESH_MS);
}

export function start() {
  const [here, follows] = [find("#here"), find("#follows")];
  let signedIn = Boolean(document.body.dataset.player);

  /** @param {HTMLElement} area */
  const drawIn = (area) => (/** @type {Listed} */ person) => {
    const toggle = actionButton(area, person.followed ? t("Unfollow") : t("Follow"), async () => {
      await setFollowing(person.id, !person.followed);
      signedIn = true;
      await refresh();
    });
    return personRow(person, el("div", { class: "actions" }, toggle, challengeButton([person])));
  };
  const showFollows = pagedList(follows, { path: "/api/me/follows", items: "players", draw: drawIn(follows) });
  /** @returns {Promise<unknown>} */
  const refresh = () => Promise.all([showWhoIsHere(drawIn(here)), signedIn ? showFollows() : showRows(follows, [])]);
  keepFresh(here, refresh, REFRESH_MS);

  onSubmit("#by-name", async ({ name }) => {
    const found = await api("GET", `/api/players/${encodeURIComponent(name.trim())}`);
    openChallenge([{ id: found.id, name: found.name, guest: false }]);
  });
  document.querySelector("#hidden")?.addEventListener("change", ({ target }) => {
    const box = /** @type {HTMLInputElement} */ (target);
    const wanted = box.checked;
    attempt(here, async () => {
      box.checked = !wanted;
      await api(wanted ? "PUT" : "DELETE", "/api/me/hidden");
      box.checked = wanted;
    });
  });
}
