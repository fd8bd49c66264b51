/** How a table ends: with a result, or closed. */

import { takeOverText, withFirstHolders } from "../board/first-holders.js";
import { closeSummary } from "../board/hand-summary.js";
import { avatar } from "../board/nameplate.js";
import { attempt, clearNote, moment, openDialog } from "../board/notices.js";
import { scoreChart } from "../board/score-chart.js";
import { breakdown, signed } from "../board/scores.js";
import { hasCompany, seatNames } from "../board/seating.js";
import { sound } from "../board/sound.js";
import { firstPlaced, isMars, reasonText, winnerText } from "../board/winner-text.js";
import { api } from "../lib/api.js";
import { el, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { arrange, button, keyed } from "../lib/keyed.js";
import { canShare, linkField, share } from "../lib/link-field.js";
import { nameLabel } from "../lib/names.js";
import { matchName } from "../lib/rules-text.js";
import { oneAtATime } from "../lib/taps.js";
import { url } from "../lib/urls.js";
import { offlineSeats } from "./absence.js";
import { returnSoon, standingsLink } from "./event-table.js";

/** @typedef {import("./page.js").LivePage} LivePage */
/** @typedef {import("../board/types.js").Scene} Scene */
/** @typedef {import("../board/types.js").Result} Result */

/** @type {Record<string, string>} */
const REASONS = {
  abandoned: t("All its players have left."),
  expired: t("Nobody has played at it for too long."),
  admin: t("The room's staff closed it."),
  cancelled: t("Someone stopped looking just as you were matched."),
  too_long: t("It went on for too long without an end."),
  gone: t("It no longer exists."),
};

/** @param {Scene} scene @param {Result} result */
function standings(scene, { places, scores, ratings, forfeits }) {
  const named = withFirstHolders(scene);
  const rows = [...scene.seats.keys()]
    .sort((a, b) => places[a] - places[b])
    .map((seat) => {
      const rating = ratings?.[seat];
      const change = rating ? rating.after - rating.before : 0;
      const changeTag = el("span", { class: `rating-change ${change < 0 ? "down" : "up"}` }, signed(change));
      const absence = forfeits.includes(seat) ? t("Left the match, so ranks last") : takeOverText(scene, seat);
      return el(
        "li",
        { class: places[seat] === 1 ? "first" : null, "data-seat": seat },
        el("span", { class: "place" }, places[seat]),
        avatar(named, seat),
        el(
          "span",
          { class: "who" },
          nameLabel(named.seats[seat]),
          rating && el("small", {}, t("Rating: {rating}", { rating: rating.after }), " ", changeTag),
          rating?.repeated_forfeit && el("small", {}, t("A forfeit by the same opponent counts once a day")),
          rating?.same_owner && el("small", {}, t("An owner and their bots are not rated against each other")),
          absence && el("small", { class: "absence" }, absence),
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

/** How the score came about: hand by hand, or from the points of the only hand. @param {Scene} scene */
function story(scene) {
  const { sheet = [], last_hand } = scene.view ?? {};
  if (sheet.length < 2) return last_hand && breakdown(scene, last_hand);
  const totals = [scene.seats.map(() => 0)];
  for (const hand of sheet) totals.push(totals[totals.length - 1].map((total, seat) => total + hand[seat]));
  return scoreChart(scene, totals, t("The score, hand by hand")).chart;
}

/** @param {Scene} scene @param {Result} result */
function headline(scene, result) {
  const named = withFirstHolders(scene);
  const faces = firstPlaced(scene, result).seats.map((seat) => avatar(named, seat));
  return el(
    "header",
    {},
    el("div", { class: "winners" }, faces),
    title(winnerText(scene, result)),
    el("p", { class: "why" }, reasonText(scene, result)),
    result.void && el("p", { class: "why" }, t("An administrator made this match void. It moved no rating.")),
    isMars(result) && marsLine(result),
  );
}

/** @param {LivePage} page @param {Scene} scene @param {Result} result */
function shareResult(page, scene, result) {
  const link = new URL(url(`/replay/${page.id}`), location.href).href;
  const winner = winnerText({ ...scene, seat: null }, result);
  const text = `${matchName(scene.table.game, scene.table.rules)} · ${winner}. ${reasonText(scene, result)}`;
  if (canShare()) share(link, text);
  else openDialog(t("Share"), el("p", {}, text), linkField(t("Link to the replay"), link));
}

/** @param {LivePage} page @param {Scene} scene */
function rematchControl(page, { seat, table, rematch: next }) {
  const primary = { class: "button primary" };
  if (table.owner) return standingsLink(table.owner);
  if (seat === null) return next && el("a", { ...primary, href: url(`/t/${next}`) }, t("Watch the rematch"));
  const go = async () => location.assign(url(`/t/${(await api("POST", `${page.path}/rematch`)).id}`));
  const label = next ? t("Join the rematch") : t("Rematch");
  return button(
    label,
    oneAtATime(() => attempt(go)),
    { ...primary, id: "rematch" },
  );
}

/** What the others have done about a rematch. @param {LivePage} page @param {Scene} scene */
function rematchNews(page, scene) {
  if (scene.seat === null || scene.table.owner || !hasCompany(scene.seats)) return "";
  if (scene.rematch) return t("A rematch is waiting.");
  const gone = offlineSeats(page, scene);
  return gone.length ? t("No longer at the table: {names}", { names: seatNames(scene, gone) }) : "";
}

/** @param {LivePage} page @param {Scene} scene @param {Result} result @param {boolean} justEnded */
function actions(page, scene, result, justEnded) {
  const { owner } = scene.table;
  return el(
    "div",
    { class: "actions" },
    el("p", { id: "rematch-news", role: "status" }),
    owner && justEnded && scene.seat !== null && returnSoon(owner),
    rematchControl(page, scene),
    el("a", { id: "replay", class: "button", href: url(`/replay/${page.id}#ask-for-review`) }, t("Review")),
    !owner && button(t("Share"), () => shareResult(page, scene, result), { id: "share" }),
  );
}

/** @param {string} text */
function title(text) {
  return el("h2", { id: "result-title", tabindex: -1 }, text);
}

/** @param {import("../board/types.js").Keyed[]} parts */
function open(parts) {
  const holder = find("#result");
  const opening = holder.hidden;
  arrange(holder, parts);
  holder.hidden = false;
  if (!opening) return;
  closeSummary();
  clearNote();
  if (!document.activeElement?.closest("input, dialog")) find("#result-title").focus();
}

/** @param {string | undefined} reason @param {Partial<Scene["table"]>} [table] */
export function drawClosed(reason, { pool, owner } = {}) {
  const head = () => el("header", {}, title(t("This table is closed")), el("p", {}, REASONS[reason ?? ""]));
  const again =
    reason === "cancelled" && el("a", { class: "button primary", href: url(`/#quick=${pool}`) }, t("Look again"));
  const back = owner ? standingsLink(owner) : el("a", { class: "button", href: url("/") }, t("Lobby"));
  const home = () => el("div", { class: "actions" }, again, back);
  open([keyed("closed", head), keyed("home", home)]);
}

/** @param {LivePage} page @returns {(scene: Scene) => void} draws it */
export function setUpResult(page) {
  let sawPlay = false;
  return (scene) => {
    const { status, result } = scene;
    if (status === "closed") return drawClosed(scene.reason, scene.table);
    if (status !== "over" || !result) {
      sawPlay = true;
      return;
    }
    const body = () => el("div", { class: "outcome" }, standings(scene, result), story(withFirstHolders(scene)));
    open([
      keyed(["headline", scene.seats], () => headline(scene, result)),
      keyed(scene.seats, body),
      keyed([scene.rematch], () => actions(page, scene, result, sawPlay)),
    ]);
    const [news, words] = [find("#rematch-news"), rematchNews(page, scene)];
    if (news.textContent !== words) news.textContent = words;
    if (!sawPlay) return;
    sawPlay = false;
    const won = scene.seat === null || result.places[scene.seat] === 1;
    find("#result").classList.add("just-ended", won ? "won" : "lost");
    if (isMars(result)) moment(t("Mars!"), seatNames(withFirstHolders(scene), result.winners));
    sound(won ? "fanfare" : "loss");
  };
}
