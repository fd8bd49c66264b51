/** The replay of a finished match, on the same board as live play. */

import { Animator } from "../board/animator.js";
import { drawBoard } from "../board/board.js";
import { attempt, lendToDialog, openDialog } from "../board/notices.js";
import { breakdown } from "../board/scores.js";
import { seatName } from "../board/seating.js";
import { drawHeading, setUpToolbar } from "../board/toolbar.js";
import { ApiError, api } from "../lib/api.js";
import { el, fill, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { arrange, keyed } from "../lib/keyed.js";
import { linkField } from "../live/invitation.js";
import { tablePath } from "../live/store.js";
import { caption } from "./caption.js";
import { drawChart } from "./chart.js";
import { setUpControls } from "./controls.js";
import { drawFairness } from "./fairness.js";
import { drawReview, followReview, judgementAt, verdict } from "./review.js";

/** @typedef {import("../board/types.js").Scene} Scene */
/** @typedef {import("./types.js").Replay & import("../board/types.js").Table} Replay */

const seatChoice = find("#viewpoint", HTMLSelectElement);
const allOpen = find("#all-open", HTMLInputElement);

/** A whole number from the address's #move=…&seat=…, if it is below `limit`. @param {string} name @param {number} limit */
function fromAddress(name, limit) {
  const text = new URLSearchParams(location.hash.slice(1)).get(name) ?? "";
  return /^\d+$/.test(text) && Number(text) < limit ? Number(text) : null;
}

class ReplayPage {
  #move = 0;
  #addressTimer = 0;
  /** @type {Scene | null} */
  #drawn = null;
  #animator = new Animator((scene) => {
    this.#drawn = scene;
    this.#draw();
  });
  #replay;
  #seat;
  #firstRules;
  #controls;
  #moveCursor;

  /** @param {Replay} replay @param {number} seat whose views the frames hold @param {Record<string, any>} firstRules */
  constructor(replay, seat, firstRules) {
    this.#replay = replay;
    this.#seat = seat;
    this.#firstRules = firstRules;
    const scene = this.#scene();
    this.#controls = setUpControls(replay.frames, (move) => this.#show(move));
    this.#moveCursor = drawChart(scene, replay.frames, this.#controls.go);
    const names = replay.seats.map((_, number) => el("option", { selected: number === seat }, seatName(scene, number)));
    fill(seatChoice, names).addEventListener("change", () => this.#turnTo(seatChoice.selectedIndex));
    allOpen.addEventListener("change", () => this.#show(this.#move));
    find("#share").addEventListener("click", () => this.#share());
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
    followReview(seat, "GET", () => this.#draw());
  }

  /** @returns {Scene} */
  #scene() {
    const { frames, seats, result } = this.#replay;
    const { view, hands } = frames[this.#move];
    const changes = frames.slice(0, this.#move + 1).flatMap(({ events }) => events.map((event) => event.values));
    const over = this.#move === frames.length - 1;
    return {
      status: "playing",
      table: { ...this.#replay, pace: "normal", rules: Object.assign({}, this.#firstRules, ...changes) },
      seats,
      seat: this.#seat,
      view,
      hands: allOpen.checked ? hands : undefined,
      result: over ? result : null,
    };
  }

  /** @param {number} move */
  #show(move) {
    const onward = move === this.#move + 1 && this.#drawn;
    this.#move = move;
    this.#controls.draw(move);
    this.#moveCursor(move);
    this.#animator.push(this.#scene(), onward ? this.#replay.frames[move].events : []);
    // Safari throws if the address changes too often.
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", this.#address()), 300);
  }

  #draw() {
    const scene = this.#drawn;
    if (!scene?.view) return;
    const { view, events } = this.#replay.frames[this.#move];
    const judgement = scene.view === view ? judgementAt(this.#seat, this.#move) : undefined;
    drawBoard(scene, { selected: judgement?.played, hinted: judgement?.mistake ? judgement.best : [] });
    fill(find("#prompt"), el("p", {}, judgement ? verdict(judgement) : caption(this.#scene(), events)));
    drawReview(this.#seat, this.#move, { go: this.#controls.go, redraw: () => this.#draw() });
    const { last_hand, sheet } = scene.view;
    const title = () => el("h2", {}, t("Hand {number}", { number: sheet.length }));
    const points = last_hand && [keyed(sheet.length, title), keyed(last_hand, () => breakdown(scene, last_hand))];
    arrange(find("#last-hand"), points ?? []);
  }

  #address() {
    return `#move=${this.#move}&seat=${this.#seat}`;
  }

  #share() {
    const url = new URL(this.#address(), location.href).href;
    openDialog(t("Link to this move"), linkField(t("Link to this move"), url));
  }

  #followAddress() {
    const seat = fromAddress("seat", this.#replay.seats.length) ?? this.#seat;
    this.#show(fromAddress("move", this.#replay.frames.length) ?? 0);
    if (seat !== this.#seat) this.#turnTo(seat);
  }

  /** @param {number} seat */
  async #turnTo(seat) {
    seatChoice.selectedIndex = seat;
    await attempt(async () => {
      const replay = await api("GET", `${tablePath}/replay?seat=${seat}`);
      if (seatChoice.selectedIndex !== seat) return;
      [this.#replay, this.#seat] = [replay, seat];
      this.#show(this.#move);
      followReview(seat, "GET", () => this.#draw());
    });
  }
}

async function open() {
  const [table, record, { player }] = await Promise.all(
    [tablePath, `${tablePath}/record`, "/api/me"].map((path) => api("GET", path)),
  );
  /** @type {import("../board/types.js").Seat[]} */
  const seats = table.seats;
  const own = seats.findIndex((sitter) => sitter.kind === "person" && sitter.id === player?.id);
  const seat = fromAddress("seat", seats.length) ?? Math.max(own, 0);
  /** @type {Replay} */
  const replay = await api("GET", `${tablePath}/replay?seat=${seat}`);
  drawHeading(replay);
  new ReplayPage(replay, seat, record.rules);
  find("#verify").addEventListener("click", () => drawFairness(record, replay.frames));
  document.body.dataset.status = "replay";
}

setUpToolbar();
find("#open-menu").addEventListener("click", () => lendToDialog(t("Menu"), find("#menu")));
try {
  await open();
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  fill(find("#unavailable p"), error.message);
  find("#unavailable").hidden = false;
  document.body.dataset.status = "unavailable";
}
