/** How a table ends: with a result, or closed. */

import { closeSummary } from "../board/hand-summary.js";
import { avatar } from "../board/nameplate.js";
import { attempt, clearNote, moment } from "../board/notices.js";
import { breakdown, signed } from "../board/scores.js";
import { seatName, seatNames } from "../board/seating.js";
import { sound } from "../board/sound.js";
import { winnerText } from "../board/winner-text.js";
import { api } from "../lib/api.js";
import { el, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { arrange, button, keyed } from "../lib/keyed.js";

/** @typedef {import("./page.js").LivePage} LivePage */
/** @typedef {import("../board/types.js").Scene} Scene */
/** @typedef {import("../board/types.js").Result} Result */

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

/** @param {LivePage} page */
function rematch(page) {
  return attempt(async () => location.assign(`/t/${(await api("POST", `${page.path}/rematch`)).id}`));
}

/** @param {LivePage} page @param {Scene} scene */
function actions(page, { seat, rematch: next }) {
  const watch = next && el("a", { class: "button primary", href: `/t/${next}` }, t("Watch the rematch"));
  const label = next ? t("Join the rematch") : t("Rematch");
  return el(
    "div",
    { class: "actions" },
    seat === null ? watch : button(label, () => rematch(page), { id: "rematch", class: "button primary" }),
    el("a", { id: "replay", class: "button", href: `/replay/${page.id}` }, t("Replay and review")),
    homeLink(),
  );
}

function homeLink() {
  return el("a", { class: "button", href: "/" }, t("Lobby"));
}

/** @param {string} text */
function title(text) {
  return keyed(text, () => el("h2", { id: "result-title", tabindex: -1 }, text));
}

/** @param {import("../board/types.js").Keyed[]} parts */
function open(parts) {
  const holder = find("#result");
  const opening = holder.hidden;
  const [heading] = arrange(holder, parts);
  holder.hidden = false;
  if (!opening) return;
  closeSummary();
  clearNote();
  if (!document.activeElement?.closest("input, dialog")) heading.focus();
}

/** @param {string | undefined} reason */
export function drawClosed(reason) {
  const body = () => el("div", {}, el("p", {}, REASONS[reason ?? ""]), el("div", { class: "actions" }, homeLink()));
  open([title(t("This table is closed")), keyed("closed", body)]);
}

/** @param {LivePage} page @returns {(scene: Scene) => void} draws it */
export function setUpResult(page) {
  let sawPlay = false;
  return (scene) => {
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
    open([
      title(winnerText(scene, result)),
      keyed(scene.seats, body),
      keyed([scene.rematch], () => actions(page, scene)),
    ]);
    if (!sawPlay) return;
    sawPlay = false;
    if (result.mars) moment(t("Mars!"), seatNames(scene, result.winners));
    sound(scene.seat === null || result.places[scene.seat] === 1 ? "fanfare" : "loss");
  };
}
