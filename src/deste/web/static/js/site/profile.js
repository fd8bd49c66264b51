import { find } from "../lib/dom.js";
import { formatDate, t } from "../lib/i18n.js";
import { showHistory } from "./history.js";
import { drawRatingChart } from "./rating-chart.js";

export function start() {
  const joined = find("#profile");
  const { name = "", createdAt } = joined.dataset;

  joined.textContent = t("Joined: {date}", { date: formatDate(Number(createdAt), { time: false }) });
  for (const chart of document.querySelectorAll(".chart")) {
    drawRatingChart(chart, JSON.parse(chart.getAttribute("data-points") ?? ""));
  }
  showHistory(`/api/players/${encodeURIComponent(name)}/matches`);
}
