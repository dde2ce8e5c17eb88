// When the event's time is up, the board stops and asks the server how the game stands.

import { closestToTarget, emit } from "../dom.js";
import { gettext } from "../i18n.js";

document.addEventListener("countdown:end", (event) => {
  if (!closestToTarget(event, "#event-time")) return;
  emit("board:lock", { message: gettext("Time is up. The event's page has the final standings.") });
  emit("board:refresh");
});
