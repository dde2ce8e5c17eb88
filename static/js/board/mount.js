// A playable board: the state, connected to input and drawing. It knows nothing of the server, which
// play.js adds. Whoever mounts it loads any earlier moves into its game, and then calls `show`.

import { emit, find, findAll, listener } from "../dom.js";
import { readDeck } from "./cards.js";
import { Clock } from "./clock.js";
import { showConfetti } from "./confetti.js";
import { connectControls } from "./controls.js";
import { Game } from "./game.js";
import { listenToKeys } from "./keyboard.js";
import { connectMoveBox } from "./pasting.js";
import { listenToPointer } from "./pointer.js";
import { BoardRenderer } from "./renderer.js";
import { Position } from "./rules.js";
import { BoardState } from "./state.js";
import { BoardView, part } from "./view.js";

/** @import { ClockSetup } from "./clock.js" */
/**
 * @typedef {object} MountSetup
 * @property {string} layout
 * @property {number} columns
 * @property {number} cells
 * @property {boolean} autoplay
 * @property {ClockSetup} clock
 * @property {number} [mostTyped]
 * @property {string} [pasteRefusal]
 * @property {boolean} [allowsUndo]
 * @property {string} [readerUrl]
 * @property {number | null} [deal]
 */
/** @typedef {ReturnType<typeof mountBoard>} Board */

/**
 * @param {HTMLElement} root
 * @param {MountSetup} setup
 * @param {object} [options]
 * @param {Position} [options.start] Where the game starts, if not from the whole of `setup.layout`.
 * @param {() => void} [options.onChange] Called before a change is drawn or announced.
 */
export function mountBoard(root, setup, { start, onChange } = {}) {
  const listeners = new AbortController();
  const { signal } = listeners;
  const listen = listener(signal);
  const game = new Game(
    start ?? Position.dealt(readDeck(setup.layout), setup.columns, setup.cells),
  );
  const state = new BoardState(game, setup);
  const renderer = new BoardRenderer(find(root, ".felt"));
  const view = new BoardView(root, state, renderer);
  const clock = new Clock(part(root, "clock"), setup.clock);
  let animationEndsAt = 0;

  listen(state, "redraw", () => view.draw());
  listen(state, "change", (event) => {
    onChange?.();
    const animationMs = view.draw(/** @type {CustomEvent} */ (event).detail);
    animationEndsAt = performance.now() + animationMs;
    if (!state.isOnlyLooking) clock.recordMove();
    if (game.current.won) clock.stop();
    if (state.hasJustWon) showConfetti(renderer, animationMs);
    emit("board:change", state.summary);
  });

  const shortcuts = connectControls(root, state, renderer, signal);
  connectMoveBox(find(root, "[name=move]", HTMLInputElement), state, start ? null : setup, signal);
  listenToPointer(state, renderer, shortcuts.n, signal);
  listenToKeys(state, renderer, shortcuts, signal);

  listen(document, "board:hint", ({ detail }) => state.showHint(detail.move));
  listen(document, "board:rewind", ({ detail }) => state.rewind(detail.moves));
  listen(document, "board:lock", ({ detail }) => {
    state.lock(detail?.message);
    clock.stop();
  });
  listen(root, "htmx:beforeCleanupElement", (event) => {
    if (event.target !== root) return;
    listeners.abort();
    clock.stop();
  });

  // A phone held sideways has room for the board and nothing else.
  const shortScreen = matchMedia("(orientation: landscape) and (max-height: 32rem)");
  const scrollToBoard = () => shortScreen.matches && root.scrollIntoView({ behavior: "instant" });
  listen(shortScreen, "change", scrollToBoard);

  /** Draw the board for the first time, once any earlier moves are loaded into `game`. */
  function show() {
    for (const button of findAll(root, ".pile-button")) button.hidden = false;
    root.classList.add("is-live");
    state.redraw({ text: part(root, "notice").textContent.trim(), visible: true });
    scrollToBoard();
  }

  /** How much longer the cards will be moving, in ms. */
  const animationLeft = () => Math.max(animationEndsAt - performance.now(), 0);

  return { root, game, state, renderer, view, clock, listen, signal, show, animationLeft };
}
