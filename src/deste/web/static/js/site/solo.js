/** One click to a match against the computer, at the level chosen last time. */

import { find } from "../lib/dom.js";
import { attempt } from "./forms.js";
import { presetOfPool } from "./presets.js";
import { playBots } from "./seating.js";

const LEVEL_KEY = "deste.level";

/** A browser may refuse storage; the level is then simply not remembered. @template T @param {() => T} use */
function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export function startSolo() {
  const area = find("#solo");
  const remembered = withStorage(() => localStorage.getItem(LEVEL_KEY));
  for (const input of area.querySelectorAll("input")) {
    if (input.value === remembered) input.checked = true;
    input.addEventListener("change", () => withStorage(() => localStorage.setItem(LEVEL_KEY, input.value)));
  }
  for (const button of area.querySelectorAll("button")) {
    button.addEventListener("click", () => attempt(area, () => playBots(presetOfPool(button.dataset.play)), area));
  }
}
