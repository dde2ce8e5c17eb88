// A puzzle on the board. The first move is sent as the try, and the server says what it was worth.

import { mountBoard } from "../board/mount.js";
import { Position } from "../board/rules.js";
import { closestToTarget, find, findAll } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";

/** @import { Card } from "../board/cards.js" */
/** @import { Place } from "../board/rules.js" */

const root = find(document, "[data-board]");
const panel = find(document, "#puzzle-panel");
/** @type {{ piles: [Place, Card[]][], home: number[] }} */
const { piles, home } = JSON.parse(String(root.dataset.board));
const start = new Position(new Map(piles), home);
const size = { columns: start.columns.length, cells: start.cells.length };
const { game, state, listen, show } = mountBoard(
  root,
  { layout: "", ...size, autoplay: true, clock: { spent: 0, idle: null, pause: 0 } },
  { start },
);

const verdict = () => panel.querySelector("[data-verdict]")?.textContent.trim();

/** Once the puzzle has been tried the board is free, and only a new first move is asked about. */
function sendTry() {
  const made = game.current.path.map((step) => step.moves[0]);
  if (!made.length || (verdict() && (made.length > 1 || state.cause === "history"))) return;
  const form = find(panel, "#puzzle-try", HTMLFormElement);
  find(form, "[name=move]", HTMLInputElement).value = made.join(" ");
  if (!verdict()) state.lock(gettext("Checking…"));
  form.requestSubmit();
}

/** @param {string} text */
const say = (text) => state.redraw({ text, visible: true });

/** @param {string} text Why the move wasn't taken as the answer. */
const startAgain = (text) => (verdict() ? say(text) : state.replaceGame("", "", text));

/** @param {HTMLElement} button */
function showMove(button) {
  state.replaceGame("", "", "");
  state.showHint(String(button.dataset.shows));
  say(find(/** @type {Element} */ (button.parentElement), "b").textContent);
}

function showVerdict() {
  for (const button of findAll(panel, "[data-shows]")) button.hidden = false;
  say(verdict() ?? "");
}

listen(state, "change", sendTry);
listen(panel, "htmx:afterSwap", () => {
  state.locked = false;
  showVerdict();
  // Whoever gives up is shown the answer on the board.
  if (!game.moves.length) showMove(find(panel, "[data-shows]"));
});
listen(panel, "htmx:responseError", ({ detail: { xhr } }) => {
  const isText = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const fallback = gettext("That didn't work (error %(status)s). Please try again.");
  startAgain(isText ? xhr.responseText : interpolate(fallback, { status: xhr.status }));
});
const unreachable = () =>
  startAgain(gettext("The site can't be reached. Check your connection and try again."));
listen(panel, "htmx:sendError", unreachable);
listen(panel, "htmx:timeout", unreachable);
listen(panel, "click", (event) => {
  const button = closestToTarget(event, "[data-shows]");
  if (!button) return;
  showMove(button);
  root.scrollIntoView({ block: "nearest" });
});

show();
if (verdict()) showVerdict();
