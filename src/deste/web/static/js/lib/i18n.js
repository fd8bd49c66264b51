/** Strings in the page's language. Pass literals only: `scripts/translations` finds them by reading the source. */

/** @typedef {Record<string, string | number>} Values */
/** @typedef {{ language: string, pluralForm: (n: number) => number, forms: Record<string, string[] | undefined> }} Strings */

/** The server makes this from the gettext catalogue, and base.html loads it before any module. */
const strings = /** @type {{ desteStrings?: Strings }} */ (globalThis).desteStrings;

export const language = strings?.language ?? "en";
/** Chromium has no Kyrgyz dates or numbers. Written in digits, the Russian ones are the same. */
const LOCALE = { en: "en-GB", ky: "ru" }[language] ?? language;

/** @param {string} template @param {Values} values */
export function fillIn(template, values) {
  return template.replace(/\{(\w+)\}/g, (placeholder, name) => {
    const value = values[name] ?? placeholder;
    return typeof value === "number" && !Number.isInteger(value) ? formatNumber(value) : String(value);
  });
}

/** Of a text's plural forms in the page's language, the one for `n`. @param {string[]} forms @param {number} n */
export function pluralOf(forms, n) {
  return forms[strings?.pluralForm(Math.abs(n)) ?? 0] ?? forms[0];
}

/** With the page's decimal mark, to two places unless told otherwise. @param {number} number @param {Intl.NumberFormatOptions} [options] */
export function formatNumber(number, options = {}) {
  return number.toLocaleString(LOCALE, { maximumFractionDigits: 2, useGrouping: false, ...options }).replace("-", "−");
}

/** @param {string} msgid @param {Values} [values] */
export function t(msgid, values = {}) {
  return fillIn(strings?.forms[msgid]?.[0] ?? msgid, values);
}

/** A word that translates differently by context. @param {string} context @param {string} msgid @param {Values} [values] */
export function tp(context, msgid, values = {}) {
  return fillIn(strings?.forms[`${context}\u0004${msgid}`]?.[0] ?? msgid, values);
}

/** The form that fits `n`, which also fills {n}. @param {string} singular @param {string} plural @param {number} n @param {Values} [values] */
export function tn(singular, plural, n, values = {}) {
  const english = Math.abs(n) === 1 ? singular : plural;
  return fillIn(strings?.forms[singular]?.[strings.pluralForm(Math.abs(n))] ?? english, { n, ...values });
}

/** A day and time in the reader's own zone. @param {number} epochMs @param {{ time?: boolean }} [options] */
export function formatDate(epochMs, { time = true } = {}) {
  const dateStyle = language === "ky" ? "short" : "medium";
  return new Date(epochMs).toLocaleString(LOCALE, time ? { dateStyle, timeStyle: "short" } : { dateStyle });
}
