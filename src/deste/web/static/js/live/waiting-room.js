/** The waiting room: who sits where, and how to ask more people in. */

import { avatar, describeSeat, nameplate } from "../board/nameplate.js";
import { colourOf, hasCompany, ownSeat, seatName } from "../board/seating.js";
import { el, fill, find } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { arrange, button, keyed } from "../lib/keyed.js";
import { levelName } from "../lib/rules-text.js";
import { oneAtATime } from "../lib/taps.js";
import { url } from "../lib/urls.js";
import { goneSeats, offlineSeats, replaceableSeats, replaceButton } from "./absence.js";
import { nameForm, takeSeat } from "./identity.js";
import { invitation, offerCarry } from "./invitation.js";
import { sendReady, starter } from "./readiness.js";

/** @typedef {import("./page.js").LivePage} LivePage */
/** @typedef {import("../board/types.js").Scene} Scene */

const LEVELS = ["easy", "normal", "expert"];
const SMALL = { class: "button small" };
const QUIET = { class: "button small quiet" };

/** A name that was typed but not saved still goes with the seat. @param {LivePage} page @param {number} [seat] */
function sitDown(page, seat) {
  const typedName = () => find("#waiting").querySelector("form")?.querySelector("input")?.value.trim();
  return oneAtATime(() => takeSeat(page, seat, typedName()));
}

/** What can be done about someone who does not come. @param {LivePage} page @param {Scene} scene @param {number} seat @param {boolean} hosting */
function waysOn(page, scene, seat, hosting) {
  const reopen = () => page.request({ type: "remove", seat });
  return el(
    "div",
    { class: "actions ways-on" },
    replaceableSeats(page, scene).includes(seat) && replaceButton(page, seat, "button small"),
    hosting && button(t("Let someone else sit here"), reopen, SMALL),
  );
}

/** @param {LivePage} page @param {Scene} scene @param {number} open */
function titleText(page, scene, open) {
  if (open) return tn("Waiting for {n} more player", "Waiting for {n} more players", open);
  const [missing] = offlineSeats(page, scene);
  if (missing !== undefined)
    return t("Waiting for {name}, who is not at the table", { name: seatName(scene, missing) });
  const host = starter(scene);
  if (host === null) return t("Waiting until everyone is ready");
  if (host === scene.seat) return t("Choose partners, then start");
  return t("Waiting for {name} to choose partners", { name: seatName(scene, host) });
}

/** @param {LivePage} page @param {number} seat */
function removeButton(page, seat) {
  const label = t("Open the seat");
  const attributes = { class: "tool", "aria-label": label, title: label };
  return fill(
    button("", () => page.request({ type: "remove", seat }), attributes),
    icon("close"),
  );
}

/** @param {LivePage} page @param {number} seat */
function botMenu(page, seat) {
  const options = LEVELS.map((level) =>
    button(levelName(level), () => page.request({ type: "fill", seat, level }), { ...SMALL, "data-level": level }),
  );
  const label = el("span", { "aria-hidden": true }, t("Add a bot:"));
  return el("div", { class: "bot-menu", role: "group", "aria-label": t("Add a bot:") }, label, options);
}

/** @param {LivePage} page @param {Scene} scene @param {number} seat @param {boolean} hosting */
function seatRow(page, scene, seat, hosting) {
  const { table, seats, seat: mine } = scene;
  const sitter = seats[seat];
  const open = sitter.kind === "open";
  const gone = goneSeats(page, scene).includes(seat);
  const remarks = [
    seat === mine && t("You"),
    sitter.kind === "person" && sitter.id === table.host && t("Host"),
    table.rules.partners && !table.rated && t("Team {number}", { number: colourOf(scene, seat) + 1 }),
    describeSeat({ ...scene, seat: seat === mine ? mine : null }, seat, page.state.online?.[seat]),
    sitter.kind === "person" && sitter.ready && t("Ready"),
  ];
  const rival =
    table.rules.partners && !table.rated && mine !== null && colourOf(scene, seat) !== colourOf(scene, mine);
  const partnerUp = () => page.request({ type: "swap", seat, other: ((mine ?? 0) + 2) % 4 });
  return el(
    "li",
    { "data-seat": seat, class: hosting && !open && rival ? "rival" : null },
    avatar(scene, seat),
    nameplate(scene, seat, remarks.filter(Boolean).join(" · ")),
    open && !(table.rated && mine !== null) && button(t("Sit here"), sitDown(page, seat), SMALL),
    hosting && !open && !gone && seat !== mine && removeButton(page, seat),
    hosting && !open && rival && button(t("Make my partner"), partnerUp, { class: "button small partner-up" }),
    hosting && open && !table.rated && botMenu(page, seat),
    gone && waysOn(page, scene, seat, hosting),
  );
}

/** @param {LivePage} page @param {Scene} scene @param {number} open */
function controlParts(page, scene, open) {
  const { player } = page.state;
  const own = ownSeat(scene);
  const guest = !player || player.guest;
  const primary = { class: "button primary" };
  const signIn = () =>
    el(
      "a",
      { class: "button primary", href: url(`/account?next=${encodeURIComponent(`/t/${page.id}`)}`) },
      t("Sign in to play a rated match"),
    );
  if (guest && scene.table.rated) return [keyed("sign in", signIn)];
  const start = own && !open && starter(scene) === scene.seat;
  return [
    !own && open > 0 && keyed("sit", () => button(t("Take a seat"), sitDown(page), { ...primary, id: "take-seat" })),
    start && keyed("start", () => button(t("Start the match"), () => sendReady(page), { ...primary, id: "start" })),
    guest && keyed(["name", player?.name], () => nameForm(page)),
    own &&
      guest &&
      keyed("carry", () =>
        button(
          t("Continue in another browser"),
          oneAtATime(() => offerCarry(page)),
          QUIET,
        ),
      ),
    own &&
      !scene.table.owner &&
      keyed("stand", () => button(t("Give up my seat"), () => page.request({ type: "leave" }), QUIET)),
  ].filter((each) => typeof each === "object" && each !== null);
}

/** @param {LivePage} page @param {Scene} scene */
export function drawWaiting(page, scene) {
  const open = scene.seats.filter(({ kind }) => kind === "open").length;
  const room = find("#waiting");
  const [title, list, controls, invite] = ["h2", "ol", ".controls", ".invite"].map((part) => find(`#waiting ${part}`));
  // Alone against bots the match starts in a moment, and the room would only flash by.
  room.hidden = scene.status !== "waiting" || (!hasCompany(scene.seats) && scene.seat !== null);
  if (room.hidden) return;
  room.classList.toggle("inviting", scene.seat !== null && open > 0);
  const hosting = Boolean(page.state.player) && page.state.player?.id === scene.table.host && !scene.table.owner;
  title.textContent = titleText(page, scene, open);
  const gone = goneSeats(page, scene);
  const rows = scene.seats.map((sitter, seat) => {
    const identity = [
      seat,
      sitter,
      seatName(scene, seat),
      scene.seat,
      hosting,
      scene.table.host,
      page.state.online?.[seat],
      gone.includes(seat),
    ];
    return keyed(identity, () => seatRow(page, scene, seat, hosting));
  });
  arrange(list, rows);
  arrange(controls, controlParts(page, scene, open));
  const soon = t("The match starts within a minute. The clock plays for anyone who is not here by then.");
  arrange(invite, [keyed("invitation", () => (scene.table.owner ? el("p", {}, soon) : invitation(page)))]);
}
