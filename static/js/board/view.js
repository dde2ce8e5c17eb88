// Shows a BoardState on the page: the cards, highlights, counters and messages.

import { find, findAll, setText } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { rank } from "./cards.js";
import { describePile } from "./descriptions.js";
import { legalTargets, nextNeeded } from "./move-selection.js";

/** @import { Card } from "./cards.js" */
/** @import { Step } from "./game.js" */
/** @import { BoardRenderer } from "./renderer.js" */
/** @import { BoardState, Message } from "./state.js" */

const DECK_SIZE = 52;
const LONGEST_RUN = 13;
const FADE_AFTER_MS = 6000;

/** @type {(root: HTMLElement, name: string) => HTMLElement} */
export const part = (root, name) => find(root, `[data-part="${name}"]`);

/**
 * A score counts at least one cell, but the board shows none until a move has needed one.
 * @param {Step} current
 */
function cellsUsed(current) {
  const needsCell = (/** @type {Step} */ { previous, moves }) =>
    previous?.position.cellsNeeded(moves[0]);
  return current.won || current.path.some(needsCell) ? current.cells : 0;
}

export class BoardView {
  /** @type {Message | null} */
  #shownMessage = null;
  /** @type {Map<HTMLElement, ReturnType<typeof setTimeout>>} */
  #fadeTimers = new Map();

  /**
   * @param {HTMLElement} root
   * @param {BoardState} state
   * @param {BoardRenderer} renderer
   */
  constructor(root, state, renderer) {
    this.root = root;
    this.state = state;
    this.renderer = renderer;
  }

  /**
   * Returns how long the animation will take, in ms.
   * @param {Card[][]} [movedCards]
   */
  draw(movedCards) {
    const duration = this.renderer.draw(this.state.position, movedCards);
    this.#drawHighlights();
    this.#drawCounters();
    this.#drawMessage();
    return duration;
  }

  /** Say that moves are waiting to be sent, or with no arguments that none is. */
  showSyncStatus(badgeText = "", text = "", persistent = false) {
    const badge = part(this.root, "unsent");
    const notice = part(this.root, "connection");
    badge.hidden = !badgeText;
    setText(/** @type {Element} */ (badge.lastElementChild), badgeText);
    if (notice.textContent !== text)
      this.#showNotice(notice, text, persistent || !this.state.isPlayable);
  }

  /** After the message that says why moves can't be sent. */
  offerLogin() {
    const link = Object.assign(document.createElement("a"), { textContent: gettext("Log in") });
    const next = encodeURIComponent(location.pathname + location.search);
    link.href = `${this.root.dataset.loginUrl}?next=${next}`;
    part(this.root, "connection").append(" ", link);
  }

  /**
   * @param {HTMLElement} element
   * @param {string} text
   * @param {boolean} persistent Otherwise it fades.
   */
  #showNotice(element, text, persistent) {
    clearTimeout(this.#fadeTimers.get(element));
    element.textContent = text;
    element.classList.remove("is-read");
    if (!text || persistent) return;
    const timer = setTimeout(() => element.classList.add("is-read"), FADE_AFTER_MS);
    this.#fadeTimers.set(element, timer);
  }

  #drawHighlights() {
    const { renderer, state } = this;
    const { position, held, hint } = state;
    const wanted = find(this.root, "[data-part=highlight]", HTMLSelectElement).value;
    const ofRank = [...renderer.slots.keys()].filter((card) => rank(card) === Number(wanted));
    const hintTargets = hint ? [hint[1]] : [];
    renderer.markCards("sought", wanted === "next" ? nextNeeded(position) : ofRank);
    renderer.markCards("held", state.heldCards);
    renderer.markCards("hinted", hint ? position.cardsMoved(hint) : []);
    renderer.markPiles("target", held ? legalTargets(position, held, state.dragging) : hintTargets);
    renderer.markPiles("landing", []);
    for (const place of renderer.piles.keys()) {
      const button = renderer.pileButton(place);
      button.setAttribute("aria-label", describePile(position, place));
      button.setAttribute("aria-pressed", String(place === held?.place));
    }
    this.root.classList.toggle("is-over", !state.isPlayable);
  }

  #drawCounters() {
    const { root } = this;
    const { position, game, canUndo, canRedo } = this.state;
    const limit = Math.min(position.runLimit(), LONGEST_RUN);
    const limitToEmpty = Math.min(position.runLimit(true), LONGEST_RUN);
    const cards = ngettext("%(count)s card", "%(count)s cards", limit);
    const made = game.moves.length;
    setText(part(root, "made"), made);
    setText(part(root, "cells"), cellsUsed(game.current));
    for (const figure of findAll(root, "[data-part=count], [data-part=best]"))
      setText(figure, made + DECK_SIZE - position.cardsHome);
    setText(part(root, "limit"), interpolate(cards, { count: limit }));
    setText(part(root, "limit-now"), limit);
    setText(part(root, "limit-empty"), limitToEmpty);
    // Not `disabled`: a button that is disabled while it has the keyboard's focus loses it.
    const buttons = { undo: canUndo, restart: canUndo, redo: canRedo };
    for (const [name, enabled] of Object.entries(buttons))
      find(root, `button[value=${name}]`).setAttribute("aria-disabled", String(!enabled));
  }

  #drawMessage() {
    const { message, isPlayable, position } = this.state;
    if (message === this.#shownMessage) return;
    this.#shownMessage = message;
    const stuck = isPlayable && !position.hasMove();
    const sentences = [
      message.visible && message.text,
      stuck &&
        (this.state.allowsUndo
          ? gettext("No moves left. Undo, or restart.")
          : gettext("No moves left.")),
    ];
    const notice = part(this.root, "notice");
    this.#showNotice(notice, sentences.filter(Boolean).join(" "), stuck || !isPlayable);
    notice.classList.toggle("is-bad", message.isError || stuck);
    part(this.root, "speech").textContent = message.visible ? "" : message.text;
  }
}
