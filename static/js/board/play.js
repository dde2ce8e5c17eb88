// The entry point of a playable board. It connects the board to the server, and to the page's other
// scripts through the `board:` events.

import { emit, mountEach } from "../dom.js";
import { gettext } from "../i18n.js";
import { mountBoard } from "./mount.js";
import { isTemporary, MoveSync } from "./move-sync.js";
import { describeCause, describeFailure, failureBadge } from "./sync-messages.js";
import { part } from "./view.js";

/** @import { Board, MountSetup } from "./mount.js" */
/** @import { Failure, ServerState } from "./outbox.js" */
/**
 * The JSON in `data-board`, from games/board/context.py.
 * @typedef {MountSetup & ServerSetup} BoardSetup
 * @typedef {object} ServerSetup
 * @property {ServerState} state
 * @property {string | null} pageUrl
 * @property {number | ""} by
 * @property {number} mostTyped
 * @property {boolean} keepsLines
 * @property {string} kind
 * @property {number[]} cellCounts
 */
/**
 * A board with its attempt. `answers` emits "answer" for each one that the server gives.
 * @typedef {Board & { setup: BoardSetup, sync: MoveSync, answers: EventTarget }} ServedBoard
 */

/** @type {(address: string, after: number) => string} */
function withAfter(address, after) {
  const url = new URL(address, location.href);
  url.searchParams.set("after", String(after));
  return url.pathname + url.search;
}

/** @param {HTMLElement} root */
function mount(root) {
  /** @type {BoardSetup} */
  const setup = JSON.parse(String(root.dataset.board));
  const board = mountBoard(root, setup, { onChange });
  const { game, state, view, clock, listen } = board;
  game.load(setup.state.turns, setup.state.undone);
  const answers = new EventTarget();
  const sync = new MoveSync(String(root.dataset.movesUrl), setup.state, {
    mostTyped: setup.mostTyped,
    by: setup.by,
    keepsLines: setup.keepsLines,
    onEveryAnswer,
    onAnswer,
    onFailure,
  });
  const outcomePanel = part(root, "outcome");
  /** The attempt whose end has been shown, until another begins. */
  let ended = setup.state.status === "open" ? null : setup.state;
  /** @type {number | undefined} */
  let newAfter;

  /** @param {ServerState} answer */
  function onEveryAnswer(answer) {
    newAfter = answer.after ?? newAfter;
    answers.dispatchEvent(new CustomEvent("answer", { detail: answer }));
  }

  /**
   * Moves after the end have begun another attempt, which a reload must show.
   * @param {number} after
   */
  function followAttempt(after) {
    newAfter = undefined;
    root.dataset.movesUrl = sync.url = withAfter(sync.url, after);
    if (!setup.pageUrl) return;
    setup.pageUrl = withAfter(setup.pageUrl, after);
    history.replaceState(history.state, "", setup.pageUrl);
  }

  /** @param {ServerState} answer */
  function showServersGame({ status, turns, undone }) {
    if (turns !== game.turns) {
      const text = status === "open" ? gettext("This game went on in another tab or window.") : "";
      state.replaceGame(turns, undone, text);
      emit("board:change", state.summary);
    } else if (undone !== game.undone.join(" ")) {
      game.load(turns, undone);
      state.redraw();
    }
  }

  /** @param {ServerState} answer */
  function onAnswer(answer) {
    const { play, status, outcome = "" } = answer;
    const isLooking = state.isOnlyLooking;
    view.showSyncStatus();
    if (newAfter !== undefined) followAttempt(newAfter);
    if (!isLooking) showServersGame(answer);
    root.dataset.delivered = "true";
    emit("board:delivered", { play, status });
    if (status === "open" || ended?.play === play) return;
    ended = answer;
    if (!isLooking) state.lock("", setup.keepsLines);
    clock.stop();
    // The page is told that a game is won only by the server, which has checked it.
    outcomePanel.style.setProperty("--wait", `${board.animationLeft()}ms`);
    outcomePanel.classList.add("is-new");
    outcomePanel.innerHTML = outcome;
    globalThis.htmx?.process(outcomePanel);
    showOutcomeAtItsEnd();
    if (setup.pageUrl) history.replaceState(history.state, "", setup.pageUrl);
    emit("board:over", { play, status });
  }

  function showOutcomeAtItsEnd() {
    for (const child of outcomePanel.children)
      child.toggleAttribute("hidden", game.turns !== ended?.turns);
  }

  /** @param {Failure} failure */
  function onFailure(failure) {
    if (failure.kind === "gone") state.lock();
    else if (!sync.hasPending) return;
    const text = describeFailure(failure, game.current.won);
    view.showSyncStatus(failureBadge(failure), text, !isTemporary(failure));
    if (failure.kind === "login") view.offerLogin();
  }

  function onChange() {
    if (state.isOnlyLooking) showOutcomeAtItsEnd();
    else deliver();
  }

  function deliver() {
    if (ended) {
      ended = null;
      clock.spent = 0;
      outcomePanel.replaceChildren();
    }
    const [won, pasted] = [game.current.won, state.cause === "pasted"];
    root.dataset.delivered = "false";
    sync.deliver({ turns: game.turns, undone: game.undone.join(" "), won, pasted });
  }

  listen(document, "board:deliver", ({ detail }) => {
    const done = () => detail.done({ ...state.summary, play: sync.serverState.play });
    // Whoever asks about a position that was only being looked at makes a game of it.
    if (state.isOnlyLooking && state.isPlayable) {
      state.hasEnded = false;
      deliver();
    }
    if (sync.isSynced) done();
    else
      sync.refresh(done, detail.failed && ((failure) => detail.failed?.(describeCause(failure))));
  });
  listen(document, "board:refresh", () => sync.refresh());

  // Another tab may have played meanwhile, and the Back button may bring up an old copy of the page.
  const refreshIfOpen = () => ended || sync.refresh();
  listen(window, "online", () => sync.flush());
  listen(window, "pagehide", () => sync.flush());
  listen(window, "pageshow", (event) => event.persisted && refreshIfOpen());
  listen(window, "focus", () => (sync.serverState.play || sync.hasPending) && refreshIfOpen());
  listen(document, "visibilitychange", () => document.hidden && sync.flush());

  const saved = sync.resume();
  root.dataset.delivered = String(!saved);
  if (saved) {
    ended = null;
    outcomePanel.replaceChildren();
    const { turns = "", undone } = saved;
    game.load(turns, undone ?? game.turnsAfter(turns));
  }
  state.locked = Boolean(ended);
  state.hasEnded = state.locked || game.current.won;
  state.mayReopen = setup.keepsLines;
  board.show();
  if (setup.keepsLines) {
    const served = { ...board, setup, sync, answers };
    import("../workbench/opener.js").then(({ connectOpener }) => connectOpener(served));
  }
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (saved) sync.flush();
  else if (navigation?.type === "back_forward") refreshIfOpen();
}

mountEach("[data-board]", mount);
