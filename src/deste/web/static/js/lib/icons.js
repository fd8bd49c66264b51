/** Line icons on a grid of 24. */

import { svg } from "./dom.js";

const OUTLINES = {
  arrow: "M12 20V5M5 11l7-7 7 7",
  bot: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3ZM12 8V4M9 12.5v2M15 12.5v2",
  cards: "M10 4h9v13h-9ZM6 8v12h9",
  chat: "M4 5h16v11h-9l-4 4v-4H4Z",
  check: "M5 13l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6 6 18",
  dash: "M7 12h10",
  first: "M6 5v14M18 6l-7 6 7 6",
  heart: "M12 20C9 16 4 13.5 4 9c0-5 6.5-5.5 8-1 1.5-4.5 8-4 8 1 0 4.5-5 7-8 11Z",
  hint: "M9.5 17C9.5 14 6 13 6 9a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8ZM10 20.5h4",
  last: "M18 5v14M6 6l7 6-7 6",
  menu: "M4 7h16M4 12h16M4 17h16",
  muted: "M4 9v6h4l5 4V5L8 9ZM17 9.5l4 5M21 9.5l-4 5",
  next: "M9 6l7 6-7 6",
  pause: "M8 5v14M16 5v14",
  play: "M7 5l12 7-12 7Z",
  plus: "M12 6v12M6 12h12",
  previous: "M15 6l-7 6 7 6",
  sheet: "M5 4h14v16H5ZM5 9h14M12 4v16",
  sound: "M4 9v6h4l5 4V5L8 9ZM16.5 9q2 3 0 6M19 6q4.5 6 0 12",
  star: "M12 3.5l2.6 5.6 6 .8-4.4 4.2 1.1 6-5.3-2.9-5.3 2.9 1.1-6L3.4 9.9l6-.8Z",
};

/** @typedef {keyof typeof OUTLINES} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: OUTLINES[name] }));
}

/** Gives each of the template's `data-icon` elements its picture. */
export function drawIcons() {
  for (const holder of document.querySelectorAll("[data-icon]")) {
    holder.prepend(icon(/** @type {IconName} */ (holder.getAttribute("data-icon"))));
  }
}
