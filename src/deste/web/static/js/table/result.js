/** How a table ends: with a result, or closed. */

import { api } from "../api.js";
import { el, find } from "../dom.js";
import { t } from "../i18n.js";
import { headline } from "./headline.js";
import { attempt, clearNote, moment } from "./notices.js";
import { arrange, button, piece } from "./pieces.js";
import { avatar } from "./plate.js";
import { breakdown, signed } from "./scores.js";
import { seatName, seatNames } from "./seating.js";
import { sound } from "./sound.js";
import { tableId, tablePath } from "./store.js";
import { closeSummary } from "./summary.js";

/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Result} Result */

const holder = find("#result");
let sawPlay = false;

/** @type {Record<string, string>} */
const REASONS = {
  abandoned: t("All its players have left."),
  expired: t("Nobody has played at it for too long."),
  admin: t("An administrator closed it."),
  gone: t("It no longer exists."),
};

/** @param {Scene} scene @param {Result} result */
function standings(scene, { places, scores, ratings, forfeits }) {
  const rows = [...scene.seats.keys()]
    .sort((a, b) => places[a] - places[b])
    .map((seat) => {
      const rating = ratings?.[seat];
      const change = rating ? rating.after - rating.before : 0;
      const changeTag = el("span", { class: `rating-change ${change < 0 ? "down" : "up"}` }, signed(change));
      return el(
        "li",
        { class: places[seat] === 1 ? "first" : null, "data-seat": seat },
        el("span", { class: "place" }, places[seat]),
        avatar(scene, seat),
        el(
          "span",
          { class: "who" },
          el("bdi", { class: "name" }, seatName(scene, seat)),
          rating && el("small", {}, t("Rating: {rating}", { rating: rating.after }), " ", changeTag),
          forfeits.includes(seat) && el("small", {}, t("Left the match, so ranks last")),
        ),
        el("strong", { class: "score" }, scores[seat]),
      );
    });
  return el("ol", { class: "standings" }, rows);
}

/** @param {Result} result */
function marsLine({ mars_weight }) {
  const weight = mars_weight && t("The rating change is multiplied by {weight}.", { weight: mars_weight });
  return el("p", { class: "mars" }, el("strong", {}, t("Mars!")), " ", weight || null);
}

function rematch() {
  return attempt(async () => location.assign(`/t/${(await api("POST", `${tablePath}/rematch`)).id}`));
}

/** @param {Scene} scene */
function actions({ seat, rematch: next }) {
  const watch = next && el("a", { class: "button primary", href: `/t/${next}` }, t("Watch the rematch"));
  const label = next ? t("Join the rematch") : t("Rematch");
  return el(
    "div",
    { class: "actions" },
    seat === null ? watch : button(label, rematch, { id: "rematch", class: "button primary" }),
    el("a", { id: "replay", class: "button", href: `/replay/${tableId}` }, t("Replay and review")),
    homeLink(),
  );
}

function homeLink() {
  return el("a", { class: "button", href: "/" }, t("Lobby"));
}

/** @param {string} text */
function title(text) {
  return piece(text, () => el("h2", { id: "result-title", tabindex: -1 }, text));
}

/** @param {import("./types.js").Piece[]} pieces */
function open(pieces) {
  const opening = holder.hidden;
  const [heading] = arrange(holder, pieces);
  holder.hidden = false;
  if (!opening) return;
  closeSummary();
  clearNote();
  if (!document.activeElement?.closest("input, dialog")) heading.focus();
}

/** @param {string | undefined} reason */
export function drawClosed(reason) {
  const body = () => el("div", {}, el("p", {}, REASONS[reason ?? ""]), el("div", { class: "actions" }, homeLink()));
  open([title(t("This table is closed")), piece("closed", body)]);
}

/** @param {Scene} scene */
export function drawResult(scene) {
  const { status, result, view } = scene;
  if (status === "closed") return drawClosed(scene.reason);
  if (status !== "over" || !result) {
    sawPlay = true;
    return;
  }
  const body = () =>
    el(
      "div",
      { class: "outcome" },
      el("div", {}, result.mars && marsLine(result), standings(scene, result)),
      view?.last_hand && breakdown(scene, view.last_hand),
    );
  open([title(headline(scene, result)), piece(scene.seats, body), piece([scene.rematch], () => actions(scene))]);
  if (!sawPlay) return;
  sawPlay = false;
  if (result.mars) moment(t("Mars!"), seatNames(scene, result.winners));
  sound(scene.seat === null || result.places[scene.seat] === 1 ? "fanfare" : "loss");
}
