/** The expert's review of one seat: asking for it, its progress, the dearest choices, and each choice's options. */

import { chip, chips } from "../board/cards.js";
import { attempt, tell } from "../board/notices.js";
import { api } from "../lib/api.js";
import { el, find } from "../lib/dom.js";
import { formatNumber, t, tn } from "../lib/i18n.js";
import { arrange, button, keyed, sentence } from "../lib/keyed.js";

/** @typedef {import("./types.js").Judgement} Judgement */
/** @typedef {import("./types.js").Progress} Progress */
/** @typedef {import("./page.js").ReplayPage} ReplayPage */

const POLL_MS = 600;
const MOST_OPTIONS = 13;

/** @param {number} points @param {boolean} [signed] */
function formatPoints(points, signed = false) {
  const signDisplay = signed ? "exceptZero" : "auto";
  return formatNumber(points, { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay });
}

/** Fetches a seat's review, and follows it while it is being made. @param {ReplayPage} page @param {"GET" | "POST"} method */
export function followReview(page, method) {
  const { seat } = page.state;
  /** @param {Progress | undefined} progress */
  const keep = (progress) => page.update({ reviews: { ...page.state.reviews, [seat]: progress } });
  return attempt(async () => {
    let progress = await api(method, `${page.path}/reviews/${seat}`);
    try {
      while (progress.status === "queued" || progress.status === "running") {
        keep(progress);
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        progress = await api("GET", `${page.path}/reviews/${seat}`);
        if (progress.status === "none") tell(t("The review was interrupted. Ask for it again."));
      }
    } finally {
      keep(progress.status === "done" ? progress : undefined);
    }
  });
}

/** The judgement of the choice that is on the table. @param {ReplayPage} page */
export function currentJudgement({ timeline, state: { reviews, seat, move, position } }) {
  if (timeline.at(position).endsHand) return undefined;
  return reviews[seat]?.review?.choices.find(({ frame }) => frame === move);
}

/** @param {ReplayPage} page @param {Judgement} judgement */
function explain({ game }, { reason }) {
  const words = reason && game.reasons[reason.code];
  return words ? sentence(words, { ...reason, card: chip(reason.card), played: chip(reason.played) }) : null;
}

/** @param {Judgement} judgement */
export function verdict({ played, best, loss, mistake }) {
  const values = { played: chips(played), best: chips(best) };
  if (mistake) {
    const cost = el("span", { class: "loss", title: t("Expected points lost") }, formatPoints(-loss));
    return el("span", {}, sentence(t("Chosen: {played} · Better: {best}"), values), " ", cost);
  }
  if (`${played}` === `${best}`) return sentence(t("Chosen: {played} · The best choice"), values);
  return sentence(t("Chosen: {played} · Nothing was clearly better"), values);
}

/** @param {Judgement} judgement */
function optionsTable({ options, played }) {
  const rows = options
    .filter(({ cards }, index) => index < MOST_OPTIONS || `${cards}` === `${played}`)
    .map(({ cards, points }) => {
      const made = `${cards}` === `${played}` && el("span", { class: "tag" }, t("Chosen"));
      return el(
        "tr",
        {},
        el("th", { scope: "row" }, chips(cards), " ", made),
        el("td", {}, formatPoints(points, true)),
      );
    });
  const caption = el("caption", {}, t("Expected lead in this hand after each option. Higher is better."));
  return el("table", { class: "figures options" }, caption, el("tbody", {}, rows));
}

/** @param {ReplayPage} page @param {Judgement} judgement */
function choiceButton(page, judgement) {
  const onclick = () => {
    page.controls.go(judgement.frame);
    // On a phone the felt has scrolled out of sight by now.
    find("#felt").scrollIntoView({ block: "nearest" });
  };
  const where = t("Hand {number}, after move {move}", { number: judgement.hand_number, move: judgement.frame });
  const attributes = {
    type: "button",
    class: judgement.mistake ? "choice mistake" : "choice",
    "data-move": judgement.frame,
    onclick,
  };
  return el("button", attributes, el("small", {}, where), verdict(judgement), explain(page, judgement));
}

/** @param {Progress | undefined} progress */
function describe(progress) {
  if (!progress) return t("The expert judges each choice from what the player could see then, never with hindsight.");
  if (!progress.review)
    return progress.status === "queued" ? t("Waiting for the expert…") : t("The expert is thinking…");
  const { choices, mistakes } = progress.review;
  const judged = tn("{n} choice judged.", "{n} choices judged.", choices.length);
  return `${judged} ${mistakes ? tn("{n} clear mistake.", "{n} clear mistakes.", mistakes) : t("No clear mistakes.")}`;
}

/** @param {ReplayPage} page */
export function drawReview(page) {
  const [holder, status] = [find("#review .body"), find("#review [role=status]")];
  const { seat, reviews } = page.state;
  const progress = reviews[seat];
  const words = describe(progress);
  if (status.textContent !== words) status.textContent = words;
  holder.dataset.status = progress?.status ?? "none";
  if (!progress) {
    const ask = () => followReview(page, "POST");
    const attributes = { id: "ask-review", class: "button primary" };
    return void arrange(holder, [keyed(seat, () => button(t("Review this player's choices"), ask, attributes))]);
  }
  if (!progress.review) {
    const [bar] = arrange(holder, [keyed("bar", () => el("progress", { "aria-label": t("Review") }))]);
    return bar.setAttribute("value", String(progress.done / (progress.total || 1)));
  }
  drawChoices(page, holder, progress.review);
}

/** The dearest choices, with the options of the one on the table. @param {ReplayPage} page @param {HTMLElement} holder @param {import("./types.js").Review} review */
function drawChoices(page, holder, { worst, choices }) {
  const { seat } = page.state;
  const here = currentJudgement(page);
  const move = here?.frame;
  const listed = here && !worst.some(({ frame }) => frame === move) ? [here, ...worst] : worst;
  const [next] = arrange(holder, [
    keyed("next", () =>
      el("button", { type: "button", class: "button small", "data-repeats": true }, t("Next choice")),
    ),
    ...listed.flatMap((judgement) => [
      keyed([seat, judgement.frame], () => choiceButton(page, judgement)),
      ...(judgement.frame === move ? [keyed([seat, move, "options"], () => optionsTable(judgement))] : []),
    ]),
  ]);
  const ahead = choices.find(({ frame }) => page.timeline.beforeNext(frame) > page.state.position);
  next.onclick = () => page.controls.go((ahead ?? choices[0]).frame);
  for (const choice of holder.querySelectorAll("[data-move]")) {
    choice.setAttribute("aria-current", String(choice.getAttribute("data-move") === String(move)));
  }
}
