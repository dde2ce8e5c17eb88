// What the player is told when moves can't be sent.

import { gettext } from "../i18n.js";

/** @import { Failure } from "./outbox.js" */

const CAUSES = {
  offline: gettext("There is no connection."),
  busy: gettext("The site is busy."),
  login: gettext("Your login has ended, or is now another player's. Log in again."),
  cookies: gettext("The site needs its cookies. Allow them, and reload."),
  missing: gettext("The site can't find this game just now. Reload the page to try again."),
};
const DURING_PLAY = {
  offline: gettext("No connection. Play on: your moves are kept."),
  busy: gettext("The site is busy. Play on: your moves are kept, and will be sent shortly."),
};
const AFTER_A_WIN = {
  offline: gettext(
    "No connection. Every card is home: your moves are kept, and will be sent when it is back.",
  ),
  busy: gettext(
    "The site is busy. Every card is home: your moves are kept, and will be sent shortly.",
  ),
};

/** @param {Failure} failure */
export function describeCause({ kind, reason }) {
  return kind === "gone" ? [reason, gettext("Reload the page to go on.")].join(" ") : CAUSES[kind];
}

/**
 * @param {Failure} failure
 * @param {boolean} won
 */
export function describeFailure(failure, won) {
  const { kind } = failure;
  if (kind === "offline" || kind === "busy") return (won ? AFTER_A_WIN : DURING_PLAY)[kind];
  const effect =
    kind === "gone"
      ? gettext("The site can't take moves for this game.")
      : gettext("Your moves are kept, but can't be sent.");
  return `${effect} ${describeCause(failure)}`;
}

/**
 * The one word on the badge for unsent moves.
 * @param {Failure} failure
 */
export function failureBadge({ kind }) {
  if (kind === "offline") return gettext("offline");
  // Translators: What became of unsent moves.
  return kind === "gone" ? gettext("refused") : gettext("kept");
}
