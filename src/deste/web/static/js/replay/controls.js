/** Moving through a replay: buttons, the slider, keys, and playing by itself. */

import { fill, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";

const [MOVE_MS, LINGER_MS, HAND_END_MS] = [1000, 900, 4500];

/**
 * @param {import("./types.js").GameReplay} game @param {import("./types.js").Frame[]} frames @param {(move: number) => void} show
 * @returns {{ go: (move: number) => void, draw: (move: number) => void }}
 */
export function setUpControls(game, frames, show) {
  const slider = find("#move", HTMLInputElement);
  const autoplay = find("#autoplay");
  /** @param {string} type */
  const lingering = (type) => (type === "hand_end" ? HAND_END_MS : game.lingersOn.includes(type) ? LINGER_MS : 0);
  const last = frames.length - 1;
  let at = 0;
  let timer = 0;

  /** @param {boolean} running */
  const drawAutoplay = (running) =>
    fill(autoplay, icon(running ? "pause" : "play")).setAttribute("aria-pressed", String(running));
  const stop = () => {
    clearTimeout(timer);
    timer = 0;
    drawAutoplay(false);
  };
  /** @param {number} move */
  const go = (move) => {
    stop();
    const within = Math.min(Math.max(move, 0), last);
    if (within !== at) show(within);
  };
  const advance = () => {
    show(at === last ? 0 : at + 1);
    if (at === last) return stop();
    drawAutoplay(true);
    timer = setTimeout(
      advance,
      frames[at].events.reduce((ms, { type }) => ms + lingering(type), MOVE_MS),
    );
  };
  const starts = [...frames.keys()].filter((move) => frames[move].events.some(({ type }) => type === "deal"));
  /** @type {Record<string, () => void>} */
  const keys = {
    Home: () => go(0),
    ArrowLeft: () => go(at - 1),
    ArrowRight: () => go(at + 1),
    End: () => go(last),
    PageUp: () => go(starts.findLast((start) => start < at) ?? 0),
    PageDown: () => go(starts.find((start) => start > at) ?? last),
  };

  for (const button of document.querySelectorAll("[data-key]")) {
    button.addEventListener("click", keys[button.getAttribute("data-key") ?? ""]);
  }
  addEventListener("keydown", (event) => {
    const elsewhere = event.target instanceof Element && event.target.closest("select, dialog");
    if (elsewhere || event.altKey || event.ctrlKey || event.metaKey || !(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]();
  });
  slider.max = String(last);
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  autoplay.addEventListener("click", () => (timer ? stop() : advance()));
  stop();

  /** @param {number} move */
  const draw = (move) => {
    at = move;
    slider.value = String(move);
    slider.setAttribute("aria-valuetext", t("Move {move} of {total}", { move, total: last }));
    fill(find("#position"), `${move} / ${last}`);
  };
  return { go, draw };
}
