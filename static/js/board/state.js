// The board's state, and everything a player can do to it. Drag, tap, keys and the Move box all end
// here. It emits "change" when the game moves on or back, and "redraw" for anything else.

import { gettext, interpolate, ngettext } from "../i18n.js";
import { fromTop } from "./cards.js";
import { describeHint, describePickUp, describeTurn, describeUndo } from "./descriptions.js";
import { RuleError } from "./errors.js";
import { countShared, splitTurns } from "./game.js";
import { bestMove, moveTo } from "./move-selection.js";
import { emptyPileError, HOME } from "./rules.js";
import { playTyped, readMoves } from "./typed-moves.js";

/** @import { Card } from "./cards.js" */
/** @import { Game, Step } from "./game.js" */
/** @import { Held } from "./move-selection.js" */
/** @import { Move, Place } from "./rules.js" */
/**
 * What to tell the player. Unless it is `visible`, only a screen reader says it.
 * @typedef {{ text: string, visible?: boolean, isError?: boolean }} Message
 */
/**
 * The detail of the page's `board:change` event.
 * @typedef {{ moves: Move[], cardsHome: number, cells: number, count: number, won: boolean }} BoardSummary
 */

export class BoardState extends EventTarget {
  /** @type {Held | null} */
  held = null;
  dragging = false;
  /** @type {Move | null} */
  hint = null;
  locked = false;
  /** Where there is a tree of lines, a game that is over can be gone back into. */
  mayReopen = false;
  /** The game has ended, and no new move has been made since. */
  hasEnded = false;
  /** What made the last change: the player's moves, "Try the rest", or going through old moves. */
  cause = /** @type {"played" | "pasted" | "leap" | "history"} */ ("history");
  /** @type {Message} */
  message = { text: "" };

  /**
   * With a `pasteRefusal`, typing more than `mostTyped` moves at once is refused in those words.
   * @param {Game} game
   * @param {{ autoplay: boolean, mostTyped?: number, pasteRefusal?: string, allowsUndo?: boolean }} options
   */
  constructor(game, { autoplay, mostTyped = Infinity, pasteRefusal = "", allowsUndo = true }) {
    super();
    this.game = game;
    this.autoplay = autoplay;
    this.maxTypedMoves = mostTyped;
    this.pasteRefusal = pasteRefusal;
    this.allowsUndo = allowsUndo;
  }

  get position() {
    return this.game.position;
  }

  get isPlayable() {
    return !this.locked && !this.game.current.won;
  }

  get canNavigate() {
    return this.isPlayable || this.mayReopen;
  }

  get canUndo() {
    return this.allowsUndo && this.canNavigate && this.game.current.previous !== null;
  }

  get canRedo() {
    return this.canNavigate && this.game.undone.length > 0;
  }

  /** Going through a game that has ended, or to the end of a won line, is no new game and no win. */
  get isOnlyLooking() {
    return this.mayReopen && this.cause === "history" && (this.hasEnded || this.game.current.won);
  }

  get hasJustWon() {
    return this.game.current.won && !this.isOnlyLooking;
  }

  get heldCards() {
    return this.held ? this.position.pile(this.held.place).slice(-this.held.size) : [];
  }

  /** @returns {BoardSummary} */
  get summary() {
    const { cells, count, won, position } = this.game.current;
    return { moves: this.game.moves, cardsHome: position.cardsHome, cells, count, won };
  }

  /** @param {Message} [message] */
  redraw(message) {
    if (message) this.message = message;
    this.dispatchEvent(new Event("redraw"));
  }

  /**
   * Pick up `depth` cards, or the pile's whole run if that many aren't a run.
   * @param {Place} place
   */
  pick(place, depth = 0, dragging = false) {
    this.#attempt(() => {
      if (place === HOME) throw new RuleError("card_is_home");
      const run = this.position.runLength(place);
      if (!run) throw emptyPileError(place);
      const whole = depth < 1 || depth > run;
      if (whole && dragging) {
        throw new RuleError("card_covered", { card: fromTop(this.position.pile(place), depth) });
      }
      this.held = { place, size: whole ? run : depth, whole };
      this.dragging = dragging;
      this.redraw({ text: describePickUp(this.heldCards) });
    });
  }

  release() {
    const text = this.held ? gettext("Put back.") : "";
    this.#clearHeld();
    this.redraw({ text });
  }

  /** @param {Place} target */
  place(target) {
    this.#moveHeld((held) => moveTo(this.position, held, target, this.dragging));
  }

  placeBest() {
    this.#moveHeld((held) => bestMove(this.position, held));
  }

  /**
   * Choose a pile: first to pick up from it, then to put down on it, or twice for the best move.
   * @param {Place} place
   */
  choose(place) {
    if (!this.held) this.pick(place);
    else if (this.held.place === place) this.placeBest();
    else this.place(place);
  }

  /**
   * Returns whether the moves were made. If not, the player is told why, unless it is done `quietly`.
   * @param {string} text
   */
  type(text, { quietly = false } = {}) {
    const typeIt = () => {
      if (this.pasteRefusal && readMoves(text).length > this.maxTypedMoves) {
        throw new RuleError("no_pasting", { sentence: this.pasteRefusal });
      }
      this.#advance(playTyped(this.game.current, text, this.autoplay));
    };
    return this.#attempt(typeIt, this.isPlayable, quietly);
  }

  /**
   * Say why something wasn't done.
   * @param {string} text
   */
  refuse(text) {
    this.#clearHeld();
    this.redraw({ text, visible: true, isError: true });
    return false;
  }

  /**
   * Go to the end of turns, from the deal, that the server has read from a paste.
   * @param {string} turns
   */
  enter(turns) {
    const after = (/** @type {Step} */ step, /** @type {string} */ turn) =>
      step.after(turn.split("+"));
    return this.#attempt(() => {
      const { game } = this;
      const line = splitTurns(turns);
      const shared = countShared(line, splitTurns(game.turns));
      game.load(line.slice(0, shared).join(" "), game.line.slice(shared).join(" "));
      if (shared === line.length) this.#emitChange([], "");
      else this.#advance(line.slice(shared).reduce(after, game.current));
    });
  }

  undo() {
    this.#navigate(() => {
      const { current, isAfterLeap } = this.game;
      this.game.undo();
      if (isAfterLeap) this.#emitChange([], gettext("Took back all the moves that were tried."));
      else this.#emitChange([...current.movedCards].reverse(), describeUndo(current.movedCards[0]));
    });
  }

  redo() {
    this.#navigate(() => {
      this.game.redo();
      const { current } = this.game;
      const cause = this.hasEnded ? "history" : "played";
      this.#emitChange(current.movedCards, describeTurn(current), cause);
    });
  }

  /**
   * Undo until at most `moves` moves are left. Redo brings them back.
   * @param {number} moves
   */
  rewind(moves) {
    this.#navigate(() => {
      let number = this.game.moves.length;
      if (number <= moves) return this.release();
      const { line, current } = this.game;
      const kept = current.path;
      while (kept.length && number > moves) number -= kept.splice(-1)[0].moves.length;
      this.game.load(line.slice(0, kept.length).join(" "), line.slice(kept.length).join(" "));
      const template = number ? gettext("Back at move %(number)s.") : gettext("Back at the deal.");
      this.#emitChange([], interpolate(template, { number }));
    });
  }

  /**
   * Show a line with its first `made` turns made, and the rest to redo.
   * @param {string[]} line
   * @param {number} made
   * @param {(step: Step) => string} describe
   */
  goTo(line, made, describe) {
    this.#navigate(() => {
      const from = this.game.current;
      this.game.load(line.slice(0, made).join(" "), line.slice(made).join(" "));
      const to = this.game.current;
      const back = from.previous === to ? [...from.movedCards].reverse() : [];
      this.#emitChange(to.previous === from ? to.movedCards : back, describe(to));
    });
  }

  /**
   * Go on to the end of those turns, from the deal, as one action that one undo takes back.
   * @param {string} turns
   */
  leap(turns) {
    this.#attempt(() => {
      this.game.leap(turns);
      this.#emitChange([], "", "leap");
    });
  }

  /** @param {Move} move */
  showHint(move) {
    if (!this.isPlayable || !this.position.allows(move)) return;
    this.hint = move;
    this.#clearHeld();
    this.redraw({ text: describeHint(this.position.cardsMoved(move), move[1]), visible: true });
  }

  /**
   * Replace the game with the server's copy.
   * @param {string} turns
   * @param {string} undone
   * @param {string} text What to tell the player.
   */
  replaceGame(turns, undone, text) {
    this.game.load(turns, undone);
    this.locked = this.hasEnded = false;
    this.hint = null;
    this.#clearHeld();
    this.redraw({ text, visible: true });
  }

  lock(text = "", mayReopen = false) {
    this.locked = this.hasEnded = true;
    this.mayReopen = mayReopen;
    this.hint = null;
    this.#clearHeld();
    this.redraw({ text, visible: true });
  }

  #clearHeld() {
    this.held = null;
    this.dragging = false;
  }

  /** @param {(held: Held) => Move} chooseMove */
  #moveHeld(chooseMove) {
    const { held, game } = this;
    if (held)
      this.#attempt(() => this.#advance(game.current.play(chooseMove(held), this.autoplay)));
  }

  /** @param {Step} step */
  #advance(step) {
    const steps = step.path.slice(this.game.current.path.length);
    const count = steps.length;
    const movedCards = steps.flatMap((each) => each.movedCards);
    this.game.advance(step);
    const several = ngettext("Made %(count)s move.", "Made %(count)s moves.", count);
    const text = count > 1 ? interpolate(several, { count }) : describeTurn(step);
    this.#emitChange(movedCards, text, count > this.maxTypedMoves ? "pasted" : "played");
  }

  /**
   * @param {Card[][]} movedCards
   * @param {string} text
   * @param {BoardState["cause"]} cause
   */
  #emitChange(movedCards, text, cause = "history") {
    this.cause = cause;
    this.locked = false;
    if (cause !== "history") this.hasEnded = this.game.current.won;
    this.hint = null;
    this.#clearHeld();
    this.message = { text };
    this.dispatchEvent(new CustomEvent("change", { detail: movedCards }));
  }

  /** @param {() => void} action */
  #navigate(action) {
    this.#attempt(() => {
      if (!this.allowsUndo) throw new RuleError("no_undo");
      action();
    }, this.canNavigate);
  }

  /**
   * Returns whether the action was allowed. If not, the player is told why.
   * @param {() => void} action
   */
  #attempt(action, isAllowed = this.isPlayable, quietly = false) {
    if (!isAllowed) return false;
    try {
      action();
      return true;
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      return !quietly && this.refuse(error.sentence);
    }
  }
}
