// At the start, an entrant gets the first deal's button at once and with no request. The rest of
// the page follows at a random moment, so that a large field doesn't ask for it all together.

import { closestToTarget, findAll } from "../dom.js";
import { gettext } from "../i18n.js";
import { refreshPartOf } from "../live/parts.js";

const SPREAD_MS_PER_PLAYER = 20;

document.addEventListener("countdown:end", (event) => {
  const clock = closestToTarget(event, "[data-crowd]");
  if (!clock) return;
  for (const start of findAll(document, "[data-at-start]")) {
    start.hidden = false;
    Object.assign(start.dataset, {
      alert: gettext("The event has started"),
      notification: "start",
    });
    start.dispatchEvent(new Event("live:alert", { bubbles: true }));
  }
  const wait = Math.random() * Number(clock.dataset.crowd) * SPREAD_MS_PER_PLAYER;
  setTimeout(() => refreshPartOf(document.getElementById("live")), wait);
});
