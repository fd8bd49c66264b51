/** Calls to the room's HTTP API. */

import { t } from "./i18n.js";
import { url } from "./urls.js";

/** @typedef {{ id: string, name: string, guest: boolean, admin?: boolean, muted?: boolean }} Player */

/** A refusal or a failed connection (status 0). Its message is in the page's language. */
export class ApiError extends Error {
  /** @param {string} code @param {string} message @param {number} status */
  constructor(code, message, status) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/**
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path such as "/api/me"
 * @param {unknown} [body]
 * @returns {Promise<any>} the answer's JSON, or null if it has none
 */
export async function api(method, path, body) {
  const json =
    body === undefined ? {} : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  let response;
  let text;
  try {
    response = await fetch(url(path), { method, ...json });
    text = await response.text();
  } catch {
    throw new ApiError("network", t("The room cannot be reached. Check your connection and try again."), 0);
  }
  const answer = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
  if (response.ok) return answer;
  const { code, message } = answer?.error ?? { code: "server_error", message: t("Something went wrong. Try again.") };
  throw new ApiError(code, message, response.status);
}

/** @param {string} id */
export function tablePath(id) {
  return `/api/tables/${encodeURIComponent(id)}`;
}

/** Whoever is signed in, or else a new guest. @returns {Promise<Player>} */
export async function ensurePlayer() {
  return (await api("POST", "/api/guests", { unless_signed_in: true })).player;
}

/** Whether this is a guest with seats or matches, which they would lose by becoming someone else. */
export async function isGuestWithMatches() {
  const { player } = await api("GET", "/api/me");
  if (!player?.guest) return false;
  const [{ tables }, { matches }] = await Promise.all([api("GET", "/api/me/tables"), api("GET", "/api/me/matches")]);
  return tables.length + matches.length > 0;
}
