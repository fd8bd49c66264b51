/** What the replay needs to know of Hearts. */

import { t } from "../../lib/i18n.js";

/** @type {import("../../replay/types.js").GameReplay} */
export const replay = {
  isVoid: () => false,
  deals: ["deal"],
  dealt: (deck, view, seat, rules) => deck.filter((_, index) => (rules.dealer + view.hand_number + index) % 4 === seat),
  lingersOn: ["trick", "exchange"],
  captions: { pass: (name) => t("{name} has chosen three cards.", { name }) },
};
