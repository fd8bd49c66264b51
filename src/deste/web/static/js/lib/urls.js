/** Every address of the room goes through here, since the room may be served under a path such as /cards. */

/** @param {string} path from the room's own root, such as "/t/abc" */
export function url(path) {
  // This file is at ROOT/static/VERSION/js/lib/urls.js.
  return new URL("../../../..", import.meta.url).pathname + path.slice(1);
}
