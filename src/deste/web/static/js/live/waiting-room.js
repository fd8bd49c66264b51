/** The waiting room: who sits where, and how to ask more people in. */

import { avatar, describeSeat, nameplate } from "../board/nameplate.js";
import { colourOf, hasCompany, ownSeat, seatName } from "../board/seating.js";
import { el, fill, find } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { arrange, button, keyed } from "../lib/keyed.js";
import { levelName } from "../lib/rules-text.js";
import { nameForm, takeSeat } from "./identity.js";
import { invitation, offerCarry } from "./invitation.js";
import { request } from "./moves.js";
import { sendReady, startsByHand } from "./readiness.js";
import { store } from "./store.js";

/** @typedef {import("../board/types.js").Scene} Scene */

const LEVELS = ["easy", "normal", "expert"];
const SMALL = { class: "button small" };
const QUIET = { class: "button small quiet" };
const room = find("#waiting");
const [title, list, controls, invite] = ["h2", "ol", ".controls", ".invite"].map((part) =>
  find(part, HTMLElement, room),
);

/** A name that was typed but not saved still goes with the seat. @param {number} [seat] */
function sit(seat) {
  return takeSeat(seat, room.querySelector("form")?.querySelector("input")?.value.trim());
}

/** @param {number} seat */
function removeButton(seat) {
  const label = t("Open the seat");
  const attributes = { class: "tool", "aria-label": label, title: label };
  return fill(
    button("", () => request({ type: "remove", seat }), attributes),
    icon("close"),
  );
}

/** @param {number} seat */
function botMenu(seat) {
  const options = LEVELS.map((level) =>
    button(levelName(level), () => request({ type: "fill", seat, level }), { ...SMALL, "data-level": level }),
  );
  const label = el("span", { "aria-hidden": true }, t("Add a bot:"));
  return el("div", { class: "bot-menu", role: "group", "aria-label": t("Add a bot:") }, label, options);
}

/** @param {Scene} scene @param {number} seat @param {boolean} hosting */
function seatRow(scene, seat, hosting) {
  const { table, seats, seat: mine } = scene;
  const sitter = seats[seat];
  const open = sitter.kind === "open";
  const remarks = [
    seat === mine && t("You"),
    sitter.kind === "person" && sitter.id === table.host && t("Host"),
    table.rules.partners && !table.rated && t("Team {number}", { number: colourOf(scene, seat) + 1 }),
    describeSeat({ ...scene, seat: seat === mine ? mine : null }, seat, store.online?.[seat]),
    sitter.kind === "person" && sitter.ready && t("Ready"),
  ];
  const rival =
    table.rules.partners && !table.rated && mine !== null && colourOf(scene, seat) !== colourOf(scene, mine);
  const partnerUp = () => request({ type: "swap", seat, other: ((mine ?? 0) + 2) % 4 });
  return el(
    "li",
    { "data-seat": seat },
    avatar(scene, seat),
    nameplate(scene, seat, remarks.filter(Boolean).join(" · ")),
    open && !(table.rated && mine !== null) && button(t("Sit here"), () => sit(seat), SMALL),
    hosting && !open && seat !== mine && removeButton(seat),
    hosting && !open && rival && button(t("Make my partner"), partnerUp, { class: "button small partner-up" }),
    hosting && open && !table.rated && botMenu(seat),
  );
}

/** @param {Scene} scene @param {number} open */
function controlParts(scene, open) {
  const { player } = store;
  const own = ownSeat(scene);
  const guest = !player || player.guest;
  const primary = { class: "button primary" };
  const signIn = () => el("a", { class: "button primary", href: "/account" }, t("Sign in to play a rated match"));
  if (guest && scene.table.rated) return [keyed("sign in", signIn)];
  const start = own && !own.ready && !open && startsByHand(scene);
  return [
    !own && open > 0 && keyed("sit", () => button(t("Take a seat"), () => sit(), { ...primary, id: "take-seat" })),
    start && keyed("start", () => button(t("Start the match"), sendReady, { ...primary, id: "start" })),
    guest && keyed(["name", player?.name], nameForm),
    own && guest && keyed("carry", () => button(t("Continue in another browser"), offerCarry, QUIET)),
    own && keyed("stand", () => button(t("Give up my seat"), () => request({ type: "leave" }), QUIET)),
  ].filter((each) => typeof each === "object" && each !== null);
}

/** @param {Scene} scene */
export function drawWaiting(scene) {
  const open = scene.seats.filter(({ kind }) => kind === "open").length;
  // Alone against bots the match starts in a moment, and the room would only flash by.
  room.hidden = scene.status !== "waiting" || (!hasCompany(scene.seats) && scene.seat !== null);
  if (room.hidden) return;
  room.classList.toggle("inviting", scene.seat !== null && open > 0);
  const hosting = Boolean(store.player) && store.player?.id === scene.table.host;
  title.textContent = open
    ? tn("Waiting for {n} more player", "Waiting for {n} more players", open)
    : startsByHand(scene) && !ownSeat(scene)?.ready
      ? t("Choose partners, then start")
      : t("Waiting until everyone is ready");
  const rows = scene.seats.map((sitter, seat) => {
    const identity = [seat, sitter, seatName(scene, seat), scene.seat, hosting, scene.table.host, store.online?.[seat]];
    return keyed(identity, () => seatRow(scene, seat, hosting));
  });
  arrange(list, rows);
  arrange(controls, controlParts(scene, open));
  arrange(invite, [keyed("invitation", invitation)]);
}
