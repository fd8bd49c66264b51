/** Registers the service worker, which browsers offer only over HTTPS and on localhost. */

import { language } from "./i18n.js";
import { url } from "./urls.js";

/** The table's own files come first on a slow line. */
const WAIT_MS = 3000;

export function registerServiceWorker() {
  const address = url(`/service-worker.js?version=${document.documentElement.dataset.version}&language=${language}`);
  // A private window may refuse it. The room works the same without, but for the offline page.
  setTimeout(() => navigator.serviceWorker?.register(address).catch(() => {}), WAIT_MS);
}
