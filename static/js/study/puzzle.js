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

/** It is on the page until the puzzle has been tried. */
const tryForm = () => panel.querySelector("form#puzzle-try");

function sendTry() {
  const form = tryForm();
  if (!(form instanceof HTMLFormElement) || !game.moves.length) return;
  const made = game.current.path.map((step) => step.moves[0]);
  find(form, "[name=move]", HTMLInputElement).value = made.join(" ");
  state.lock(gettext("Checking…"));
  form.requestSubmit();
}

/** @param {string} text Why the move wasn't taken as the answer. */
const startAgain = (text) => state.replaceGame("", "", text);

function showAnswers() {
  for (const button of findAll(panel, "[data-shows]")) button.hidden = false;
}

listen(state, "change", sendTry);
listen(panel, "htmx:afterSwap", () => {
  const verdict = find(panel, "[data-verdict]");
  state.replaceGame(game.turns, "", verdict.textContent.trim());
  showAnswers();
  // Whoever gives up is shown the answer on the board.
  if (!game.moves.length) find(panel, "[data-shows]").click();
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
  const move = closestToTarget(event, "[data-shows]")?.dataset.shows;
  if (!move) return;
  startAgain("");
  state.showHint(move);
  root.scrollIntoView({ block: "nearest" });
});

showAnswers();
show();
