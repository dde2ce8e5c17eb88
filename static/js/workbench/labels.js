// Lines and cards in words and small elements, for every part of the panel.

import { cardCode, isRed } from "../board/cards.js";
import { find } from "../dom.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { wholeCopy } from "./lines.js";

/** @import { Line } from "./lines.js" */

export const ORIGINS = {
  // Translators: This and the next three say where the moves of a line came from.
  played: gettext("played"),
  pasted: gettext("pasted"),
  assisted: gettext("assisted"),
  copied: gettext("copied"),
};

/** @type {(root: ParentNode, name: string) => HTMLElement} */
export const slot = (root, name) => find(root, `[data-slot="${name}"]`);

/**
 * Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function create(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * A button that the panel answers by going to that turn.
 * @param {number} made How many turns are made there.
 * @param {(Node | string)[]} children
 */
export function turnButton(made, ...children) {
  const button = create("button", "", ...children);
  button.type = "button";
  button.dataset.turn = String(made);
  return button;
}

/**
 * A card's rank and the sign of its suit, for the eye only.
 * @param {HTMLElement} panel
 * @param {number} card
 */
export function cardSign(panel, card) {
  const [rank, suit] = cardCode(card);
  const { content } = find(panel, `template[data-suit=${suit}]`, HTMLTemplateElement);
  const sign = /** @type {Element} */ (content.firstElementChild).cloneNode(true);
  return create("b", isRed(card) ? "card-sign red" : "card-sign", rank.replace("T", "10"), sign);
}

/** @param {number} count */
export const cellsPhrase = (count) =>
  interpolate(ngettext("%(count)s cell", "%(count)s cells", count), { count });

/** @param {number} count */
export const movesPhrase = (count) =>
  interpolate(ngettext("%(count)s move", "%(count)s moves", count), { count });

/** @param {[number, number]} score */
export const scorePhrase = ([cells, moves]) =>
  interpolate(gettext("%(cells)s, %(moves)s"), {
    cells: cellsPhrase(cells),
    moves: movesPhrase(moves),
  });

/** @param {Line} line */
export const lineName = ({ saved, number }) =>
  saved?.name || interpolate(gettext("Line %(number)s"), { number });

/** @param {Line} line */
export function lineResult(line) {
  const score = wholeCopy(line)?.score;
  if (score) return interpolate(gettext("won with %(score)s"), { score: scorePhrase(score) });
  const count = line.text.split(/[ +]/).length;
  return interpolate(ngettext("%(count)s move made", "%(count)s moves made", count), { count });
}

/** @param {Line} line */
export const lineSummary = (line) =>
  interpolate(gettext("%(name)s: %(result)s"), { name: lineName(line), result: lineResult(line) });

/**
 * Fill a menu, unless it has those choices already: an open one mustn't close under the pointer.
 * @param {HTMLSelectElement} select
 * @param {[value: string, label: string][]} choices
 * @param {string | undefined} chosen
 */
export function fillSelect(select, choices, chosen) {
  const present = [...select.options].map(({ value, text }) => [value, text]);
  if (String(present) !== String(choices))
    select.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
  if (choices.some(([value]) => value === chosen)) select.value = String(chosen);
}

/**
 * Make one of a list's buttons its current one and its only stop for Tab, and scroll it into view.
 * @param {HTMLElement} list
 * @param {HTMLElement | null | undefined} button
 * @param {boolean} takesFocus
 */
export function markCurrent(list, button, takesFocus) {
  const old = list.querySelector("[aria-current]");
  if (takesFocus) button?.focus({ preventScroll: true });
  if (old === button) return;
  for (const stop of list.querySelectorAll("[tabindex='0']")) stop.setAttribute("tabindex", "-1");
  old?.removeAttribute("aria-current");
  if (!button) return;
  button.setAttribute("aria-current", "true");
  button.tabIndex = 0;
  // Not `scrollIntoView`, which would move the page too.
  requestAnimationFrame(() => {
    const [inner, outer] = [button.getBoundingClientRect(), list.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom)
      list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  });
}
