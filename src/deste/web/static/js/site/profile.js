import { find } from "../lib/dom.js";
import { formatDate, t } from "../lib/i18n.js";
import { openChallenge } from "./challenge-dialog.js";
import { attempt } from "./forms.js";
import { showHistory } from "./history.js";
import { drawRatingChart } from "./rating-chart.js";
import { setFollowing } from "./who-is-here.js";

/** @param {string} name */
function startRelation(name) {
  const [area, follow] = [find("#relation"), find("#follow")];
  const id = area.dataset.id ?? "";
  const toggle = async () => {
    await setFollowing(id, !follow.hasAttribute("data-followed"));
    follow.textContent = follow.toggleAttribute("data-followed") ? t("Unfollow") : t("Follow");
  };
  follow.addEventListener("click", () => attempt(area, toggle, follow));
  find("#send-challenge").addEventListener("click", () => openChallenge([{ id, name, guest: false }]));
}

export function start() {
  const joined = find("#profile");
  const { name = "", createdAt } = joined.dataset;

  joined.textContent = t("Joined: {date}", { date: formatDate(Number(createdAt), { time: false }) });
  for (const chart of document.querySelectorAll(".chart")) {
    drawRatingChart(chart, JSON.parse(chart.getAttribute("data-points") ?? ""));
  }
  if (document.querySelector("#relation")) startRelation(name);
  showHistory(`/api/players/${encodeURIComponent(name)}/matches`);
}
