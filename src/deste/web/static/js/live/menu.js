/** The live table's dialogs: the menu, the score sheet, the commitment and leaving. */

import { lendToDialog, openDialog } from "../board/notices.js";
import { ownSeat, seatName } from "../board/seating.js";
import { el, fill, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../lib/keyed.js";
import { oneAtATime } from "../lib/taps.js";
import { replaceableSeats, replaceButton } from "./absence.js";
import { standingsLink } from "./event-table.js";
import { nameForm } from "./identity.js";
import { invitation, offerCarry } from "./invitation.js";

/** @typedef {import("./page.js").LivePage} LivePage */

/** @param {LivePage} page */
function showCommitment(page) {
  openDialog(
    t("A fair deal"),
    el("p", {}, t("The server chose a secret before anyone sat down. This is its fingerprint, the commitment:")),
    el("code", { class: "digest" }, page.state.latest?.commitment),
    el(
      "p",
      {},
      page.state.latest?.table.shared_decks
        ? t(
            "Every deck comes from that secret alone, so that all the event's tables get the same cards. Once nobody can play them any more, the replay reveals the secret and checks every deck.",
          )
        : t(
            "Every deck comes from that secret and from random numbers that the players' browsers add. After the match, the replay reveals the secret and checks every deck.",
          ),
    ),
  );
}

/** @param {LivePage} page */
function confirmLeaving(page) {
  const usual = page.state.latest?.table.rated
    ? t("The clock will play your seat to the end, and you will rank last.")
    : t("You cannot come back to this seat. If other people are playing, a bot takes it.");
  const warning = page.state.latest?.table.owner
    ? t("The clock will play out your match, and its result counts.")
    : usual;
  const leave = () => page.request({ type: "leave" }) && closeDialogs();
  const dialog = openDialog(
    t("Leave the match?"),
    el("p", {}, warning),
    el(
      "div",
      { class: "actions" },
      button(t("Keep playing"), () => dialog.close(), { class: "button primary" }),
      button(t("Leave the match"), leave, { id: "confirm-leave", class: "button danger" }),
    ),
  );
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {LivePage} page */
function openMenu(page) {
  const { latest: state, player } = page.state;
  const own = state && ownSeat(state);
  const running = state?.status === "playing" || state?.status === "drawing";
  const botsAlone = state?.seats.every((sitter) => sitter.kind === "bot" && !sitter.replaced);
  const stop = () => page.request({ type: "leave" }) && closeDialogs();
  fill(
    find("#menu-actions"),
    state && replaceableSeats(page, state).map((seat) => replaceButton(page, seat, "button", seatName(state, seat))),
    state?.table.owner && standingsLink(state.table.owner, "button"),
    player?.guest && nameForm(page),
    button(t("Share the table"), () => openDialog(t("Share the table"), invitation(page))),
    state && button(`${t("Commitment")} ${state.commitment.slice(0, 8)}`, () => showCommitment(page)),
    own &&
      player?.guest &&
      button(
        t("Continue in another browser"),
        oneAtATime(() => offerCarry(page)),
      ),
    running &&
      botsAlone &&
      state.table.host === player?.id &&
      button(t("Close the table"), stop, { class: "button danger" }),
    running &&
      own &&
      !own.left &&
      button(t("Leave the match"), () => confirmLeaving(page), { id: "leave", class: "button danger" }),
  );
  lendToDialog(t("Menu"), find("#menu"));
}

/** @param {LivePage} page */
export function setUpMenu(page) {
  find("#open-menu").addEventListener("click", () => openMenu(page));
  find("#open-sheet").addEventListener("click", () => lendToDialog(t("Score sheet"), find("#sheet")));
  find("#commitment").addEventListener("click", () => showCommitment(page));
}
