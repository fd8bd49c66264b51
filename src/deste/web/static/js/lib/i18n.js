/** Strings in the page's language. Pass literals only: `scripts/translations` finds them by reading the source. */

/** @typedef {Record<string, string | number>} Values */
/** @typedef {{ language: string, pluralForm: (n: number) => number, forms: Record<string, string[] | undefined> }} Strings */

/** The server makes this from the gettext catalogue, and base.html loads it before any module. */
const strings = /** @type {{ desteStrings?: Strings }} */ (globalThis).desteStrings;

export const language = strings?.language ?? "en";

/** @param {string} template @param {Values} values */
function fill(template, values) {
  return template.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}

/** @param {string} msgid @param {Values} [values] */
export function t(msgid, values = {}) {
  return fill(strings?.forms[msgid]?.[0] ?? msgid, values);
}

/** A word that translates differently by context. @param {string} context @param {string} msgid @param {Values} [values] */
export function tp(context, msgid, values = {}) {
  return fill(strings?.forms[`${context}\u0004${msgid}`]?.[0] ?? msgid, values);
}

/** The form that fits `n`, which also fills {n}. @param {string} singular @param {string} plural @param {number} n @param {Values} [values] */
export function tn(singular, plural, n, values = {}) {
  const english = Math.abs(n) === 1 ? singular : plural;
  return fill(strings?.forms[singular]?.[strings.pluralForm(Math.abs(n))] ?? english, { n, ...values });
}

/** A day and time in the reader's own zone. @param {number} epochMs @param {{ time?: boolean }} [options] */
export function formatDate(epochMs, { time = true } = {}) {
  // Chromium has no Kyrgyz dates. Written in digits, the Russian ones are the same.
  const locale = { en: "en-GB", ky: "ru" }[language] ?? language;
  const dateStyle = language === "ky" ? "short" : "medium";
  return new Date(epochMs).toLocaleString(locale, time ? { dateStyle, timeStyle: "short" } : { dateStyle });
}
