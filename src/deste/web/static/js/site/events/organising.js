/** The organiser's part of an event's page, and the invitation. */

import { api } from "../../lib/api.js";
import { el, find } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { keyed, sentence } from "../../lib/keyed.js";
import { linkField } from "../../lib/link-field.js";
import { url } from "../../lib/urls.js";
import { actionButton, attempt, confirmed, goTo } from "../forms.js";
import { row } from "../lists.js";
import { nameOf } from "./standings.js";

/** @typedef {import("../../lib/event-watch.js").RoomEvent} RoomEvent */
/** @typedef {import("../../lib/event-watch.js").EventWatch} EventWatch */
/** @typedef {import("../../lib/event-watch.js").Person} Person */

export class Organiser {
  #area = find("#organiser");
  #watch;
  #listIsOpen = false;

  /** @param {EventWatch} watch */
  constructor(watch) {
    this.#watch = watch;
    watch.eager = true;
  }

  /** @param {RoomEvent} event */
  parts(event) {
    const { status, format, round, rounds, waiting = [], removed = [] } = event;
    if (status === "over") return [keyed([event.next_event], () => this.#again(event))];
    const inRounds = format !== "solo" && round < rounds;
    const people = event.standings.flatMap(({ players }) => players).filter(({ state }) => state === "in");
    const opponents = event.standings.length - 1 + (event.standings.length % 2);
    const repeats = format === "swiss" && !round && opponents > 0 && rounds * (event.sides - 1) > opponents;
    const warning = t("With this few entrants, some will meet more than once.");
    return [
      inRounds && keyed([round, event.tables_left > 0], () => this.#start(event)),
      repeats && keyed("repeats", () => el("p", { class: "hint" }, warning)),
      waiting.length > 0 && keyed(["waiting", waiting], () => this.#latecomers(waiting)),
      inRounds && keyed([event.auto_rounds, event.late_entry], () => this.#switches(event)),
      people.length + removed.length > 0 && keyed([people, removed], () => this.#entrants(event, people, removed)),
      keyed("links", () => this.#links(event)),
    ].filter((part) => part !== false);
  }

  /** @param {"POST" | "PUT" | "PATCH" | "DELETE"} method @param {string} path @param {object} [body] */
  async #ask(method, path, body) {
    try {
      await api(method, this.#watch.path + path, body);
    } finally {
      await this.#watch.refresh();
    }
  }

  /** @param {string} label @param {() => Promise<unknown>} action */
  #mainButton(label, action) {
    const control = actionButton(this.#area, label, action, "primary");
    control.classList.remove("small");
    return control;
  }

  /** @param {RoomEvent} event */
  #start({ round, tables_left }) {
    const control = this.#mainButton(t("Start round {round}", { round: round + 1 }), () =>
      this.#ask("POST", "/rounds"),
    );
    control.disabled = tables_left > 0;
    return control;
  }

  /** @param {RoomEvent} event */
  #again({ next_event }) {
    const again = async () => goTo(`/e/${(await api("POST", `${this.#watch.path}/again`)).id}`);
    return this.#mainButton(next_event ? t("Go to the next one") : t("Run it again"), again);
  }

  /** @param {RoomEvent} event */
  #switches(event) {
    /** @param {"auto_rounds" | "late_entry"} key @param {string} label */
    const check = (key, label) => {
      const box = el("input", { type: "checkbox", checked: event[key] });
      box.addEventListener("change", () => attempt(this.#area, () => this.#ask("PATCH", "", { [key]: box.checked })));
      return el("label", { class: "check" }, box, el("span", {}, label));
    };
    return el(
      "div",
      {},
      check("auto_rounds", t("Rounds follow by themselves")),
      check("late_entry", t("Latecomers enter without asking")),
    );
  }

  /** @param {Person} person */
  #admit({ id }) {
    return actionButton(this.#area, t("Admit"), () => this.#ask("PUT", `/entrants/${id}`));
  }

  /** @param {Person} person @param {string} [consequence] without one, nothing is asked */
  #remove({ id, name }, consequence) {
    const question = t("Remove {name}?", { name: name ?? t("Deleted player") });
    const remove = async () => {
      if (!consequence || (await confirmed(question, consequence, t("Remove"))))
        await this.#ask("DELETE", `/entrants/${id}`);
    };
    return actionButton(this.#area, t("Remove"), remove, "danger");
  }

  /** @param {Person[]} waiting */
  #latecomers(waiting) {
    const rows = waiting.map((person) =>
      row([nameOf(person)], el("div", { class: "actions" }, this.#admit(person), this.#remove(person))),
    );
    return el("div", { class: "notice" }, el("h3", {}, t("Waiting to be admitted")), el("ul", { class: "rows" }, rows));
  }

  /** @param {RoomEvent} event @param {Person[]} people @param {Person[]} removed */
  #entrants({ format }, people, removed) {
    const consequence =
      format === "solo"
        ? t("Their result leaves the standings for good.")
        : t("They get no more tables. Their results so far stay.");
    const rows = [
      ...people.map((person) => row([nameOf(person)], this.#remove(person, consequence))),
      ...removed.map((person) => row([el("s", {}, nameOf(person))], this.#admit(person))),
    ];
    const fold = el(
      "details",
      { class: "fold", open: this.#listIsOpen },
      el("summary", {}, t("Remove or admit entrants")),
      el("ul", { class: "rows" }, rows),
    );
    fold.addEventListener("toggle", () => {
      this.#listIsOpen = fold.open;
    });
    return fold;
  }

  /** @param {RoomEvent} event */
  #links({ id }) {
    const consequence = t("The standings become final. Matches that are still being played will not count.");
    const close = async () => {
      if (await confirmed(t("Close the event?"), consequence, t("Close the event"))) await this.#ask("POST", "/close");
    };
    const wall = el(
      "a",
      { class: "button small", href: url(`/e/${id}/wall`), target: "_blank" },
      t("Screen for the wall"),
    );
    return el("div", { class: "actions" }, wall, actionButton(this.#area, t("Close the event"), close, "danger"));
  }
}

/** @param {RoomEvent} event */
export function invitation(event) {
  const advice = t("Only this computer can open the link. To let friends in, start the room with {command}.");
  return [
    el("h2", {}, t("Invite players")),
    el("img", { src: url(`/api/events/${event.id}/qr.svg`), alt: t("The link as a QR code"), width: 180, height: 180 }),
    linkField(t("Invitation link"), event.url),
    event.loopback &&
      el("p", { class: "hint" }, sentence(advice, { command: el("code", {}, "deste serve --host 0.0.0.0") })),
  ];
}
