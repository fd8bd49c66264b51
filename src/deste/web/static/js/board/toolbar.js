/** The bar that the table and the replay share: the game's name and rules, sound, and the four-colour deck. */

import { fill, find } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { drawIcons, icon } from "../lib/icons.js";
import { describeClock, describeRules, gameName } from "../lib/rules-text.js";
import { recall, remember } from "../lib/storage.js";
import { url } from "../lib/urls.js";

/** @param {import("./types.js").Table} table */
export function drawHeading({ game, rules, rated, turn_seconds }) {
  const words = [rated && t("Rated"), ...describeRules(game, rules), describeClock(turn_seconds)];
  const text = words.filter(Boolean).join(" · ");
  if (find("#rules").textContent === text) return;
  for (const holder of document.querySelectorAll("#rules, #rules-in-full")) holder.textContent = text;
  find("#game").textContent = gameName(game);
  find("#rules-link", HTMLAnchorElement).href = url(`/rules/${game}`);
}

export function setUpToolbar() {
  drawIcons();
  const soundButton = find("#sound");
  const fourColours = find("#four-colours", HTMLInputElement);
  const apply = () => {
    const audible = recall("sound", true);
    fill(soundButton, icon(audible ? "sound" : "muted")).setAttribute("aria-pressed", String(audible));
    fourColours.checked = recall("fourColours", false);
    document.body.classList.toggle("four-colours", fourColours.checked);
  };
  soundButton.addEventListener("click", () => {
    remember("sound", !recall("sound", true));
    apply();
  });
  fourColours.addEventListener("change", () => {
    remember("fourColours", fourColours.checked);
    apply();
  });
  apply();
}
