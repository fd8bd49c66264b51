/** The puzzles' page: one position, one tap, its reason, and the next. */

import { coachOf } from "../games/index.js";
import { ApiError, api } from "../lib/api.js";
import { el, fill, find } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { sentence } from "../lib/keyed.js";
import { recall, remember } from "../lib/storage.js";
import { drawPuzzle } from "./puzzle-drawing.js";
import { actionChips, formatPoints, reasonSentence } from "./reason.js";

class PuzzlePage {
  /** @param {string} game @param {import("./types.js").GameCoach} coach */
  constructor(game, coach) {
    this.game = game;
    this.coach = coach;
    this.holder = find("#puzzle");
    this.form = find("#wish", HTMLFormElement);
    /** Counts requests, so that only the latest one is shown. */
    this.asked = 0;
  }

  /** The form's choices, as the query that both this page and the API take. */
  wish() {
    const chosen = [...new FormData(this.form)].filter(([, value]) => value);
    return new URLSearchParams(chosen.map(([name, value]) => [name, String(value)])).toString();
  }

  /** @param {"GET" | "POST"} method @param {string} path @param {unknown} [body] @returns {Promise<any>} null if it failed or was overtaken */
  async ask(method, path, body) {
    const mine = ++this.asked;
    this.holder.dataset.state = "busy";
    find("#trouble").textContent = "";
    try {
      const answer = await api(method, `/api/puzzles/${this.game}${path}`, body);
      return mine === this.asked ? answer : null;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (mine === this.asked) {
        find("#trouble").textContent = error.message;
        this.holder.dataset.state = method === "POST" && error.status !== 404 ? "open" : "answered";
      }
      return null;
    }
  }

  async next() {
    const wish = this.wish();
    const key = `puzzles.${this.game}.${wish}`;
    history.replaceState(null, "", wish ? `?${wish}` : location.pathname);
    /** @type {import("./types.js").Puzzle | null} */
    const puzzle = await this.ask("GET", `?${wish}&seen=${recall(key, 0)}`);
    if (!puzzle) return;
    const { question, own, own_left } = puzzle;
    fill(find("#verdict"));
    find("#own-left").textContent = own_left ? tn("{n} is waiting.", "{n} are waiting.", own_left) : "";
    this.holder.dataset.state = question ? "open" : "empty";
    if (!question) return;
    find("#source").textContent = own ? t("Your own mistake") : t("Machine-made");
    const difficulty = find(`[name=difficulty] [value="${question.difficulty}"]`).textContent;
    find("#difficulty").textContent = difficulty;
    drawPuzzle(question, this.coach, (action) => this.answer(puzzle, action, key));
    find("#task").focus({ preventScroll: true });
    find("#task").scrollIntoView({ block: "nearest" });
  }

  /** @param {import("./types.js").Puzzle} puzzle @param {string} action @param {string} key */
  async answer(puzzle, action, key) {
    if (this.holder.dataset.state !== "open") return;
    /** @type {import("./types.js").Verdict | null} */
    const verdict = await this.ask("POST", `/${puzzle.id}`, { action });
    if (!verdict) return;
    if (!puzzle.own) remember(key, recall(key, 0) + 1);
    this.holder.dataset.state = "answered";
    for (const choice of this.holder.querySelectorAll("[data-action]")) {
      const own = choice.getAttribute("data-action") ?? "";
      choice.setAttribute("aria-disabled", "true");
      if (verdict.answers.includes(own) || own === action) {
        choice.setAttribute("data-mark", verdict.answers.includes(own) ? "right" : "wrong");
      }
    }
    fill(find("#verdict"), describe(verdict, puzzle.own));
    find("#next").focus({ preventScroll: true });
    find("#next").scrollIntoView({ block: "nearest" });
  }
}

/** @param {import("./types.js").Verdict} verdict @param {boolean} own */
function describe({ right, answers, loss, reason }, own) {
  const values = { best: actionChips(answers[0].split(" ")), loss: formatPoints(loss) };
  const heading = right ? t("Right!") : sentence(t("{best} is better. Points lost: {loss}."), values);
  return el(
    "div",
    { class: right ? "success" : "missed" },
    el("strong", {}, heading),
    el("p", {}, reasonSentence(reason)),
    own && !right && el("p", { class: "hint" }, t("This one will come back.")),
  );
}

export async function start() {
  const game = find("#puzzle").dataset.game ?? "";
  const page = new PuzzlePage(game, await coachOf(game));
  page.form.addEventListener("change", () => page.next());
  find("#next").addEventListener("click", () => page.holder.dataset.state === "answered" && page.next());
  await page.next();
}
