import { api } from "../../lib/api.js";
import { el, find } from "../../lib/dom.js";
import { formatDate, t } from "../../lib/i18n.js";
import { actionButton, attempt, onSubmit } from "../forms.js";
import { pagedList, row } from "../lists.js";
import { showOnce } from "../shown-once.js";

export function start() {
  const area = find("#list");
  /** @param {{ id: string, note: string, uses_left: number, expires_at: number }} invitation @returns {HTMLElement} */
  function draw({ id, note, uses_left, expires_at }) {
    const withdraw = () => api("DELETE", `/api/admin/invitations/${id}`).then(refresh);
    const terms = [
      t("Places left: {count}", { count: uses_left }),
      t("Until {date}", { date: formatDate(expires_at) }),
    ];
    const text = [el("strong", {}, el("bdi", {}, note)), el("p", { class: "hint" }, terms.join(" · "))];
    return row(text, actionButton(area, t("Withdraw it"), withdraw));
  }
  const refresh = pagedList(area, { path: "/api/admin/invitations", items: "invitations", draw });
  attempt(area, refresh);

  onSubmit("#invite", async ({ note, uses, days }, form) => {
    const { url, code } = await api("POST", "/api/admin/invitations", { note, uses: Number(uses), days: Number(days) });
    form.reset();
    const advice = t("Send this link, or read out the code {code}. They are shown only now.", { code });
    await showOnce(t("Invitation link"), advice, url);
    await refresh();
  });
}
