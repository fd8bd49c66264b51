/** The expert's review of one seat: asking for it, following it, and going through its choices. */

import { attempt, tell } from "../board/notices.js";
import { api } from "../lib/api.js";
import { el, find } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { arrange, button, keyed } from "../lib/keyed.js";
import { details, explanation, verdict } from "./judgement.js";
import { finestChoice, story } from "./story.js";

/** @typedef {import("./types.js").Judgement} Judgement */
/** @typedef {import("./types.js").Progress} Progress */
/** @typedef {import("./types.js").Review} Review */
/** @typedef {import("./page.js").ReplayPage} ReplayPage */

const POLL_MS = 600;
/** By seat, the latest request about its review. An earlier one stops following. @type {Map<number, object>} */
const latest = new Map();

/** Fetches, asks for or cancels a seat's review, and follows it while it is being made. @param {ReplayPage} page @param {"GET" | "POST" | "DELETE"} method */
export function followReview(page, method) {
  const { seat } = page.state;
  const mine = {};
  latest.set(seat, mine);
  /** @param {Progress | undefined} progress */
  const keep = (progress) => {
    if (latest.get(seat) === mine) page.update({ reviews: { ...page.state.reviews, [seat]: progress } });
  };
  return attempt(async () => {
    /** @type {Progress | undefined} */
    let progress;
    try {
      progress = await api(method, `${page.path}/reviews/${seat}`);
      while (progress?.status === "queued" || progress?.status === "running") {
        keep(progress);
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        progress = await api("GET", `${page.path}/reviews/${seat}`);
        if (latest.get(seat) !== mine) return;
        if (progress?.status === "none" && method !== "DELETE")
          tell(t("The review was interrupted. Ask for it again."));
      }
    } finally {
      keep(progress?.status === "done" ? progress : undefined);
    }
  });
}

/** The judgement of the choice that is on the table. @param {ReplayPage} page */
export function currentJudgement({ timeline, state: { reviews, seat, move, position } }) {
  if (timeline.at(position).endsHand) return undefined;
  return reviews[seat]?.review?.choices.find(({ frame }) => frame === move);
}

/** @param {ReplayPage} page @param {Judgement} judgement */
function show(page, judgement) {
  page.update({ moved: true });
  page.controls.go(judgement.frame);
  // On a phone the cards have scrolled out of sight by now.
  find("#felt").scrollIntoView({ block: "nearest" });
  find("#review-strip").scrollIntoView({ block: "nearest" });
}

/** The first of these after the position, or else the first of all. @param {ReplayPage} page @param {Judgement[]} among */
function showNext(page, among) {
  const after = page.state.moved ? page.state.position : -1;
  show(page, among.find(({ frame }) => page.timeline.beforeNext(frame) > after) ?? among[0]);
}

/** @param {ReplayPage} page @param {Judgement} judgement */
function choiceButton(page, judgement) {
  const where = t("Hand {number}, after move {move}", { number: judgement.hand_number, move: judgement.frame });
  const attributes = {
    type: "button",
    class: judgement.mistake ? "choice mistake" : "choice",
    "data-move": judgement.frame,
    onclick: () => show(page, judgement),
  };
  return el("button", attributes, el("small", {}, where), verdict(judgement), explanation(judgement));
}

/** @param {ReplayPage} page @param {Progress | undefined} progress */
function describe(page, progress) {
  if (progress?.review) return el("span", { class: "story" }, story(page, progress.review, progress.good_loss));
  const waiting = progress?.status === "queued" ? t("Waiting for the expert…") : t("The expert is thinking…");
  const about = t("The expert judges each choice from what the player could see then, never with hindsight.");
  return el("span", {}, progress ? waiting : about);
}

/** @param {ReplayPage} page */
export function drawReview(page) {
  const holder = find("#review .body");
  const { seat, reviews } = page.state;
  const progress = reviews[seat];
  arrange(find("#review [role=status]"), [keyed([seat, progress?.status], () => describe(page, progress))]);
  holder.dataset.status = progress?.status ?? "none";
  drawStrip(page, progress);
  if (!progress) {
    const ask = () => followReview(page, "POST");
    const attributes = { id: "ask-review", class: "button primary" };
    return void arrange(holder, [keyed(seat, () => button(t("Review this player's choices"), ask, attributes))]);
  }
  if (!progress.review) {
    const [bar] = arrange(holder, [
      keyed("bar", () => el("progress", { "aria-label": t("Review") })),
      keyed("cancel", () => button(t("Cancel"), () => followReview(page, "DELETE"), { class: "button small" })),
    ]);
    return bar.setAttribute("value", String(progress.done / (progress.total || 1)));
  }
  drawChoices(page, holder, progress.review);
}

/** Under the cards: the reason for the choice on the table, or else how the review or the match went. @param {ReplayPage} page @param {Progress | undefined} progress */
function drawStrip(page, progress) {
  const [strip, next] = [find("#review-strip"), find("#next-mistake")];
  strip.hidden = !progress;
  document.body.classList.toggle("reviewed", Boolean(progress));
  // A review opens with the story, even if the first choice was a mistake.
  const here = page.state.moved ? currentJudgement(page) : undefined;
  const why = here && explanation(here);
  const identity = [page.state.seat, progress?.status, why && here.frame];
  arrange(find("p", HTMLElement, strip), [keyed(identity, () => why ?? describe(page, progress))]);
  const mistakes = progress?.review?.choices.filter(({ mistake }) => mistake) ?? [];
  next.hidden = !mistakes.length;
  next.onclick = () => showNext(page, mistakes);
}

/** The choice on the table in full, then the dearest choices and the finest. @param {ReplayPage} page @param {HTMLElement} holder @param {Review} review */
function drawChoices(page, holder, review) {
  const { worst, choices, mistakes } = review;
  const { seat, goal } = page.state;
  const here = currentJudgement(page);
  const judged = tn("{n} choice judged.", "{n} choices judged.", choices.length);
  const counts = `${judged} ${mistakes ? tn("{n} clear mistake.", "{n} clear mistakes.", mistakes) : t("No clear mistakes.")}`;
  const next = () =>
    button(t("Next choice"), () => showNext(page, choices), { class: "button small", "data-repeats": true });
  const listed = [...worst, finestChoice(review)].filter(Boolean);
  arrange(holder, [
    keyed(counts, () => el("p", {}, counts)),
    ...(choices.length ? [keyed([seat, "next"], next)] : []),
    ...(here && goal ? [keyed([seat, here.frame, "details"], () => details(here, goal))] : []),
    ...listed.map((judgement) => keyed([seat, judgement.frame], () => choiceButton(page, judgement))),
  ]);
  for (const choice of holder.querySelectorAll("[data-move]")) {
    choice.setAttribute("aria-current", String(choice.getAttribute("data-move") === String(here?.frame)));
  }
}
