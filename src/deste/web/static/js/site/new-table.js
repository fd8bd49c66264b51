/** The new-table form. */

import { find } from "../lib/dom.js";
import { allPresets, games, playerCount, presetWith } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { goTo, onSubmit, report } from "./forms.js";
import { RulesPicker } from "./rules-picker.js";
import { hasAccount, mustSignIn, openTable, signInPath } from "./seating.js";

const OTHER_SEATS = [1, 2, 3];

/** @param {string} name */
function field(name) {
  return /** @type {HTMLInputElement} */ (find(`#new-table [name="${name}"]`));
}

/** @param {RulesPicker} picker */
function readTable({ game, rules }) {
  const others = OTHER_SEATS.slice(0, playerCount(game, rules) - 1).map((seat) => field(`seat${seat}`).value);
  return {
    game,
    rules,
    seats: ["me", ...others],
    turn_seconds: Number(field("turn_seconds").value),
    pace: field("pace").value,
    listed: field("listed").checked,
    rated: field("rated").checked,
    seat_draw: field("seat_draw").checked,
  };
}

/** @param {ReturnType<typeof readTable>} table */
function whyNotRated({ game, rules, seats, turn_seconds }) {
  if (!hasAccount()) return t("Sign in to play for a rating.");
  if (!presetWith(game, rules)?.pool) {
    const rated = allPresets().flatMap(({ pool, title }) => (pool ? title : []));
    return t("Only these can be rated, with no house rules: {games}.", { games: rated.join(", ") });
  }
  if (seats.slice(1).some((seat) => seat !== "open")) return t("A table with bots cannot be rated.");
  return turn_seconds ? null : t("A rated match needs a clock.");
}

/** An obstacle clears the box only for as long as it lasts. @param {"listed" | "rated"} name @param {string | null} obstacle @param {[off: string, on: string]} hints */
function offer(name, obstacle, hints) {
  const box = field(name);
  if (!box.disabled) box.toggleAttribute("data-wanted", box.checked);
  box.disabled = obstacle !== null;
  box.checked = obstacle === null && box.hasAttribute("data-wanted");
  find(`#${name}-hint`).textContent = obstacle ?? hints[Number(box.checked)];
}

/** Brings everything that follows from the choices up to date. @param {RulesPicker} picker */
function update(picker) {
  const table = readTable(picker);
  find("#seat-draw").hidden = !games()[table.game].draws_seats;
  for (const seat of OTHER_SEATS) {
    find(`[data-seat="${seat}"]`).hidden = seat >= table.seats.length;
    const label = table.rules.partners && seat === 2 ? t("Your partner") : t("Seat {number}", { number: seat + 1 });
    find(`label[for="seat-${seat}"]`).textContent = label;
  }
  offer("listed", table.turn_seconds ? null : t("A table with no clock is not shown in the lobby."), [
    t("Only people with the link can find the table."),
    t("Anyone can sit down or watch."),
  ]);
  const rated = t("Seats are drawn at random, and leaving counts as a loss.");
  offer("rated", whyNotRated(table), [rated, rated]);
}

export function startNewTable() {
  const dialog = find("#new-table", HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  const picker = new RulesPicker(form);
  for (const button of document.querySelectorAll("button")) {
    const game = button.dataset.newTable;
    if (game === undefined) continue;
    button.addEventListener("click", () => {
      if (mustSignIn()) return goTo(signInPath());
      if (game && game !== picker.game) picker.pick(game);
      Object.assign(field("listed"), { disabled: false, checked: "listed" in button.dataset });
      report(form, {});
      update(picker);
      return dialog.showModal();
    });
  }
  form.addEventListener("input", () => update(picker));
  find("[data-close]", HTMLElement, form).addEventListener("click", () => dialog.close());
  onSubmit("#new-table form", () => openTable(readTable(picker)));
}
