// Why the board refuses something. Codes, values and wording match games/rules/messages.py, and
// games/tests/test_rules_agree.py checks that they do.

import { formatNumber, gettext, interpolate } from "../i18n.js";
import { cardName } from "./cards.js";

/** Each code's sentence, and its wording as the reason in "Move 14 (3a): cell a is full". */
export const MESSAGES = {
  no_such_column: [
    gettext("There is no column %(column)s."),
    gettext("there is no column %(column)s"),
  ],
  no_such_cell: [gettext("There is no cell %(cell)s."), gettext("there is no cell %(cell)s")],
  column_empty: [gettext("Column %(column)s is empty."), gettext("column %(column)s is empty")],
  cell_empty: [gettext("Cell %(cell)s is empty."), gettext("cell %(cell)s is empty")],
  cell_full: [gettext("Cell %(cell)s is full."), gettext("cell %(cell)s is full")],
  same_place: [gettext("The card is already there."), gettext("the card is already there")],
  run_needs_column: [
    gettext("Only a column takes several cards at once."),
    gettext("only a column takes several cards at once"),
  ],
  home_out_of_order: [
    // Translators: Here and below, any card's name may be filled in. Word around its gender.
    gettext("The %(card)s can't go home before the %(other_card)s."),
    gettext("the %(card)s can't go home before the %(other_card)s"),
  ],
  card_does_not_fit: [
    gettext("The %(card)s doesn't fit on the %(other_card)s."),
    gettext("the %(card)s doesn't fit on the %(other_card)s"),
  ],
  run_does_not_fit: [
    gettext("The run that ends with the %(card)s doesn't fit on the %(other_card)s."),
    gettext("the run that ends with the %(card)s doesn't fit on the %(other_card)s"),
  ],
  wrong_run_size: [
    gettext("That move takes %(size)s, not %(asked)s, of the cards."),
    gettext("that move takes %(size)s, not %(asked)s, of the cards"),
  ],
  no_run_in_column: [
    gettext("Column %(column)s has no run of %(size)s cards."),
    gettext("column %(column)s has no run of %(size)s cards"),
  ],
  no_run_in_cell: [
    gettext("Cell %(cell)s has no run of %(size)s cards."),
    gettext("cell %(cell)s has no run of %(size)s cards"),
  ],
  run_too_long: [
    gettext("%(size)s cards need more room: you can move %(limit)s."),
    gettext("%(size)s cards need more room: you can move %(limit)s"),
  ],
  illegal_move: [gettext("Move %(number)s (%(move)s): %(reason)s.")],
  not_a_move: [gettext("“%(word)s” is not a move.")],
  nothing_typed: [gettext("Type a move, such as 3a, 32 or 7h.")],
  text_too_long: [gettext("Moves can take up at most %(limit)s characters.")],
  nothing_to_undo: [gettext("There is nothing to undo.")],
  no_undo: [gettext("You have one try at this deal, so no move can be taken back.")],
  nothing_to_redo: [gettext("There is nothing to redo.")],
  game_too_long: [gettext("A game can have at most %(limit)s moves: undo some, or restart.")],
  // Only the browser raises these.
  card_is_home: [gettext("A card that is home stays there.")],
  card_covered: [gettext("The %(card)s is covered by cards that don't make a run with it.")],
  no_target: [gettext("The %(card)s has nowhere to go.")],
  no_pasting: ["%(sentence)s"], // The server words this one.
};

export class RuleError extends Error {
  /**
   * @param {keyof typeof MESSAGES} code
   * @param {Record<string, string | number | RuleError>} values Names that end in "card" hold cards.
   */
  constructor(code, values = {}) {
    super(code);
    this.code = code;
    this.values = values;
  }

  /** What to tell the player. */
  get sentence() {
    return this.#format(MESSAGES[this.code][0]);
  }

  /**
   * @param {string} template
   * @returns {string}
   */
  #format(template) {
    const words = { ...this.values };
    for (const [name, value] of Object.entries(this.values)) {
      if (value instanceof RuleError) {
        const [sentence, clause] = MESSAGES[value.code];
        words[name] = value.#format(clause ?? sentence);
      } else if (name.endsWith("card")) {
        words[name] = cardName(Number(value));
      } else if (name === "limit") {
        words[name] = formatNumber(Number(value));
      }
    }
    return interpolate(template, words);
  }
}

/**
 * Whether `action` runs without a `RuleError`.
 * @param {() => unknown} action
 */
export function isAllowed(action) {
  try {
    action();
    return true;
  } catch (error) {
    if (error instanceof RuleError) return false;
    throw error;
  }
}
