/** Lists that come from the API: paged, and kept fresh without disturbing whoever is using them. */

import { ApiError, api } from "../lib/api.js";
import { el, find } from "../lib/dom.js";
import { attempt, report } from "./forms.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/** @param {Child[]} text @param {Child} [actions] */
export function row(text, actions) {
  const several = actions instanceof Element && actions.matches(".actions");
  return el("li", { class: several ? "row several-actions" : "row" }, el("div", { class: "row-text" }, text), actions);
}

/** Shows these rows. One that is already there stays in place, and with it the focus. @param {HTMLElement} area @param {HTMLElement[]} rows */
export function showRows(area, rows) {
  const list = find(".rows", HTMLElement, area);
  const focusedAt = [...list.children].findIndex((child) => child.contains(document.activeElement));
  const wanted = new Map(rows.map((fresh) => [fresh.dataset.key, fresh]));
  for (const old of list.querySelectorAll(":scope > li")) {
    const key = old.getAttribute("data-key") ?? undefined;
    if (wanted.get(key)?.isEqualNode(old)) wanted.set(key, /** @type {HTMLElement} */ (old));
    else old.remove();
  }
  [...wanted.values()].forEach((shown, index) => {
    if (list.children[index] !== shown) list.insertBefore(shown, list.children[index] ?? null);
  });
  if (focusedAt >= 0 && !list.contains(document.activeElement)) {
    list.children[focusedAt]?.querySelector("button")?.focus();
  }
  list.dataset.loaded = "";
}

/**
 * Fills the `.rows` of an area from a route, and makes its `.more` button fetch the next page.
 * @template {{ id: unknown }} Item
 * @param {HTMLElement} area
 * @param {object} source
 * @param {string | (() => string)} source.path
 * @param {string} source.items the key of the answer that holds them
 * @param {string} [source.cursor] the query parameter that takes the answer's `next`
 * @param {(item: Item) => HTMLElement} source.draw
 * @returns {() => Promise<number>} loads the pages shown so far, and gives the number of rows
 */
export function pagedList(area, { path, items, cursor, draw }) {
  const more = area.querySelector(".more");
  let pages = 1;
  /** @type {Item[]} */
  let loaded = [];
  /** @type {string | null} */
  let next = null;
  let latest = 0;

  /** @param {Item[]} known @param {string | null} from @param {number} count */
  async function load(known, from, count) {
    const run = ++latest;
    const found = [...known];
    let after = from;
    for (let page = 0; page < count && (page === 0 || after !== null); page++) {
      const address = new URL(typeof path === "string" ? path : path(), location.href);
      if (cursor && after !== null) address.searchParams.set(cursor, after);
      const answer = await api("GET", address.pathname + address.search);
      found.push(...answer[items]);
      after = answer.next ?? null;
    }
    if (run === latest) show(found, after);
    return found.length;
  }

  /** @param {Item[]} found @param {string | null} after */
  function show(found, after) {
    [loaded, next] = [found, after];
    const rows = found.map((item, index) => {
      const drawn = draw(item);
      drawn.dataset.key = String(item.id ?? `#${index}`);
      return drawn;
    });
    showRows(area, rows);
    more?.toggleAttribute("hidden", next === null);
  }

  function showMore() {
    pages += 1;
    return load(loaded, next, 1);
  }

  more?.addEventListener("click", () => attempt(area.closest("section") ?? area, showMore, more));
  return () => load([], null, pages);
}

/** Refreshes now and then while the tab is in view. A failure shows until a refresh works. @param {HTMLElement} area @param {() => Promise<unknown>} refresh */
export async function keepFresh(area, refresh, everyMs = 3000) {
  let failing = false;
  for (;;) {
    try {
      await refresh();
      if (failing) report(area, {});
      failing = false;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!failing) report(area, { error: error.message });
      failing = true;
    }
    await new Promise((resolve) => setTimeout(resolve, everyMs));
    if (document.hidden) await new Promise((resolve) => addEventListener("visibilitychange", resolve, { once: true }));
  }
}
