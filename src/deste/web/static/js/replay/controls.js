/** Moving through a replay: buttons, the slider, keys, and playing by itself. */

import { fill, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";

const [MOVE_MS, LINGER_MS, HAND_END_MS] = [1000, 900, 4500];

/**
 * `show` gives the events that led to the position, or null if it could not be fetched.
 * @param {import("./types.js").GameReplay} game @param {import("./timeline.js").Timeline} timeline
 * @param {(position: number) => Promise<import("../board/types.js").TableEvent[] | null>} show
 */
export function setUpControls(game, timeline, show) {
  const slider = find("#move", HTMLInputElement);
  const autoplay = find("#autoplay");
  /** @param {string} type */
  const lingering = (type) => (type === "hand_end" ? HAND_END_MS : game.lingersOn.includes(type) ? LINGER_MS : 0);
  const { end, deals, moves } = timeline;
  let at = 0;
  let timer = 0;
  let running = false;

  /** @param {boolean} on */
  const run = (on) => {
    clearTimeout(timer);
    running = on;
    fill(autoplay, icon(on ? "pause" : "play")).setAttribute("aria-pressed", String(on));
  };
  /** @param {number} position */
  const jump = (position) => {
    run(false);
    const within = Math.min(Math.max(position, 0), end);
    if (within !== at) show(within);
  };
  const advance = async () => {
    run(true);
    const events = await show(at === end ? 0 : at + 1);
    run(running && events !== null && at !== end);
    const ms = events?.reduce((sum, { type }) => sum + lingering(type), MOVE_MS);
    if (running) timer = setTimeout(advance, ms);
  };
  /** @type {Record<string, () => void>} */
  const keys = {
    Home: () => jump(0),
    ArrowLeft: () => jump(at - 1),
    ArrowRight: () => jump(at + 1),
    End: () => jump(end),
    PageUp: () => jump(Math.max(0, ...deals.filter((deal) => deal < at))),
    PageDown: () => jump(deals.find((deal) => deal > at) ?? end),
  };

  for (const button of document.querySelectorAll("[data-key]")) {
    button.setAttribute("data-repeats", "");
    button.addEventListener("click", keys[button.getAttribute("data-key") ?? ""]);
  }
  addEventListener("keydown", (event) => {
    const elsewhere = event.target instanceof Element && event.target.closest("select, dialog");
    if (elsewhere || event.altKey || event.ctrlKey || event.metaKey || !(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]();
  });
  slider.max = String(moves);
  slider.addEventListener("input", () => jump(timeline.after(slider.valueAsNumber)));
  autoplay.addEventListener("click", () => (running ? run(false) : advance()));
  run(false);

  return {
    jump,
    /** To where a choice was made, after this many moves. @param {number} move */
    go: (move) => jump(timeline.beforeNext(move)),
    /** @param {number} position */
    draw(position) {
      at = position;
      const { move } = timeline.at(position);
      slider.value = String(move);
      slider.setAttribute("aria-valuetext", t("Move {move} of {total}", { move, total: moves }));
      fill(find("#position"), `${move} / ${moves}`);
    },
  };
}
