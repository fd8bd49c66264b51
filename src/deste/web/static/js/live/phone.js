/** What a phone can do for a player: keep its screen on, and call them back. On plain HTTP browsers offer neither. */

import { ownSeat } from "../board/seating.js";
import { staticUrl } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { matchName } from "../lib/rules-text.js";
import { recall } from "../lib/storage.js";

/** @typedef {import("../board/types.js").Scene} Scene */

/** @returns {(scene: Scene) => void} to be called at each draw, and when the tab is shown or hidden */
export function setUpWakeLock() {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  return (scene) => {
    const own = ownSeat(scene);
    const playing = own && !own.away && !scene.paused && (scene.status === "playing" || scene.status === "drawing");
    if (playing && !document.hidden) {
      // A phone that is saving its battery refuses.
      lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    } else {
      lock?.then((held) => held?.release());
      lock = undefined;
    }
  };
}

export function canNotify() {
  return isSecureContext && "Notification" in globalThis;
}

/** A hidden page may not vibrate the phone, but its notification may. @param {Scene} scene @param {string} text */
async function notify({ table }, text) {
  const title = `${t("Your turn")} · ${matchName(table.game, table.rules)}`;
  const body = text === t("Your turn") ? "" : text;
  const options = { body, tag: table.id, icon: staticUrl("img/icon-192.png"), vibrate: [150, 80, 150] };
  // Phones show only a service worker's notifications.
  const worker = await navigator.serviceWorker?.getRegistration();
  if (worker?.active) {
    await worker.showNotification(title, { ...options, data: location.href.split("#")[0] });
    return (await worker.getNotifications({ tag: table.id }))[0];
  }
  return Object.assign(new Notification(title, options), { onclick: () => focus() });
}

/** @returns {(scene: Scene, call: string | null) => void} to be told at each draw what the player is called to do */
export function setUpNotifications() {
  /** @type {Promise<Notification | undefined> | undefined} */
  let shown;
  return (scene, call) => {
    const wanted = call !== null && document.hidden && recall("notify", false);
    if (wanted && canNotify() && Notification.permission === "granted") {
      shown ??= notify(scene, call).catch(() => undefined);
    } else {
      shown?.then((notification) => notification?.close());
      shown = undefined;
    }
  };
}
