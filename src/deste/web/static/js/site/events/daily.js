/** One tap to the daily deal, or to its result for whoever has played it. */

import { api } from "../../lib/api.js";
import { find } from "../../lib/dom.js";
import { attempt, goTo } from "../forms.js";
import { becomePlayer } from "../seating.js";

/** @param {string} game */
export async function playDaily(game) {
  const [{ id }] = await Promise.all([api("GET", `/api/daily/${game}`), becomePlayer()]);
  const table = await api("POST", `/api/events/${id}/tables`);
  await goTo(table.finished ? `/e/${id}` : `/t/${table.id}`);
}

export function startDaily() {
  const area = find("#daily");
  for (const button of area.querySelectorAll("button")) {
    button.addEventListener("click", () => attempt(area, () => playDaily(button.dataset.daily ?? ""), area));
  }
}
