// Connects the practice page's Help panel to the board. htmx sends the question and shows the answer.

import { emit, find, findAll } from "./dom.js";
import { gettext, interpolate } from "./i18n.js";

/** @import { BoardSummary } from "./board/state.js" */

const form = find(document, "[data-assist]");
const advice = find(document, "#advice");
/** @type {string | null} */
let moves = null;

/** @param {string} reason */
function sayUnavailable(reason) {
  advice.textContent = `${gettext("Help isn't available just now.")} ${reason}`;
  advice.scrollIntoView({ block: "nearest" });
}

// The server answers about the moves that it has, so a question waits until it has them all.
form.addEventListener("htmx:confirm", (event) => {
  if (event.detail.verb !== "post") return;
  event.preventDefault();
  advice.textContent = gettext("Thinking…");
  find(document, "[data-board]").scrollIntoView({ block: "nearest" });
  emit("board:deliver", {
    /** @param {BoardSummary} game */
    done(game) {
      moves = game.moves.join(" ");
      event.detail.issueRequest(true);
    },
    failed: sayUnavailable,
  });
});

// So does a review.
document.querySelector("[data-review]")?.addEventListener("submit", (event) => {
  const reviewForm = /** @type {HTMLFormElement} */ (event.target);
  event.preventDefault();
  emit("board:deliver", { done: () => reviewForm.submit(), failed: sayUnavailable });
});

advice.addEventListener("htmx:afterSwap", () => {
  const [reply] = findAll(advice, "[data-moves]");
  if (!reply) return;
  const { hint, rewind } = reply.dataset;
  if (reply.dataset.moves !== moves) {
    advice.textContent = gettext("The game moved on while the solver was thinking. Ask again.");
    return;
  }
  if (hint) emit("board:hint", { move: hint });
  if (rewind) {
    emit("board:rewind", { moves: Number(rewind) });
    const text = gettext("You are there now; Redo goes forward again.");
    advice.textContent = `${reply.textContent} ${text}`;
  }
});

form.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const isText = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const fallback = gettext("That didn't work (error %(status)s). Ask again.");
  advice.textContent = isText ? xhr.responseText : interpolate(fallback, { status: xhr.status });
});
form.addEventListener("htmx:sendError", () => {
  advice.textContent = gettext("Help needs a connection, and the site can't be reached.");
});
form.addEventListener("htmx:timeout", () => {
  advice.textContent = gettext("The site didn't answer in time. Ask again.");
});

/** @param {boolean} isOver */
function setOver(isOver) {
  for (const button of findAll(document, "[name=question]"))
    button.toggleAttribute("disabled", isOver);
}

// An answer is about one position. Emptying the panel also stops it polling.
document.addEventListener("board:change", ({ detail }) => {
  moves = detail.moves.join(" ");
  advice.textContent = "";
  setOver(detail.won);
});
document.addEventListener("board:over", () => setOver(true));
