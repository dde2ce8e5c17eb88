// Moves and piles in words, mostly for a screen reader.

import { gettext, interpolate, ngettext } from "../i18n.js";
import { cardName, cardOf, SUIT_NAMES } from "./cards.js";
import { columnNumber, HOME, isColumn } from "./rules.js";

/** @import { Card } from "./cards.js" */
/** @import { Step } from "./game.js" */
/** @import { Place, Position } from "./rules.js" */

const MAX_CARDS_NAMED = 6;

/** @param {Card[]} cards */
const listCards = (cards) => cards.map(cardName).join(", ");
/** @param {Card[]} cards */
const runValues = (cards) => ({ count: cards.length, card: cardName(cards[0]) });
/** @param {Place} place */
const placeValues = (place) => ({ column: columnNumber(place), cell: place });

/** @param {Card[]} cards */
export function describePickUp(cards) {
  const template = ngettext(
    // Translators: Here and below, any card's name may be filled in. Word around its gender.
    "Picked up the %(card)s.",
    "Picked up %(count)s cards from the %(card)s.",
    cards.length,
  );
  return interpolate(template, runValues(cards));
}

/** @param {Card[]} cards */
export function describeUndo(cards) {
  const template = ngettext(
    "Took back the %(card)s.",
    "Took back %(count)s cards from the %(card)s.",
    cards.length,
  );
  return interpolate(template, runValues(cards));
}

/**
 * @param {Card[]} cards
 * @param {Place} target
 */
export function describeHint(cards, target) {
  const values = { ...runValues(cards), ...placeValues(target) };
  if (target === HOME) return interpolate(gettext("Hint: move the %(card)s home."), values);
  if (!isColumn(target))
    return interpolate(gettext("Hint: move the %(card)s to cell %(cell)s."), values);
  const template = ngettext(
    "Hint: move the %(card)s to column %(column)s.",
    "Hint: move %(count)s cards from the %(card)s to column %(column)s.",
    cards.length,
  );
  return interpolate(template, values);
}

/**
 * @param {Card[]} cards
 * @param {Place} target
 * @param {Card | undefined} parent The card that they were put on.
 */
function describeMove(cards, target, parent) {
  const values = { ...runValues(cards), ...placeValues(target) };
  if (target === HOME) return interpolate(gettext("Moved the %(card)s home."), values);
  if (!isColumn(target))
    return interpolate(gettext("Moved the %(card)s to cell %(cell)s."), values);
  if (parent === undefined) {
    const template = ngettext(
      "Moved the %(card)s to column %(column)s.",
      "Moved %(count)s cards from the %(card)s to column %(column)s.",
      cards.length,
    );
    return interpolate(template, values);
  }
  const template = ngettext(
    "Moved the %(card)s to column %(column)s, on the %(other_card)s.",
    "Moved %(count)s cards from the %(card)s to column %(column)s, on the %(other_card)s.",
    cards.length,
  );
  return interpolate(template, { ...values, other_card: cardName(parent) });
}

/** @param {Card[]} cards */
function describeAutoplay(cards) {
  const count = cards.length;
  return count > MAX_CARDS_NAMED
    ? interpolate(ngettext("Went home: %(count)s card.", "Went home: %(count)s cards.", count), {
        count,
      })
    : interpolate(gettext("Went home: %(cards)s."), { cards: listCards(cards) });
}

/** @param {Step} step */
export function describeTurn({ moves, movedCards, previous }) {
  const target = moves[0][1];
  const [cards, ...automatic] = movedCards;
  const parent = isColumn(target) ? previous?.position.pile(target).at(-1) : undefined;
  const move = describeMove(cards, target, parent);
  return automatic.length ? `${move} ${describeAutoplay(automatic.flat())}` : move;
}

/**
 * A pile from its uncovered card back, since that card matters most.
 * @param {Position} position
 * @param {Place} place
 */
export function describePile(position, place) {
  if (place === HOME) {
    const tops = position.home.map((height, suit) =>
      height
        ? cardName(cardOf(height, suit))
        : interpolate(gettext("no %(suit)s"), { suit: SUIT_NAMES[suit] }),
    );
    return interpolate(gettext("Home: %(cards)s"), { cards: tops.join(", ") });
  }
  const cards = [...position.pile(place)].reverse();
  const templates = isColumn(place)
    ? [
        gettext("Column %(column)s: empty"),
        gettext("Column %(column)s: %(card)s"),
        gettext("Column %(column)s: %(card)s, covering %(cards)s"),
      ]
    : [gettext("Cell %(cell)s: empty"), gettext("Cell %(cell)s: %(card)s")];
  return interpolate(templates[Math.min(cards.length, 2)], {
    ...placeValues(place),
    card: listCards(cards.slice(0, 1)),
    cards: listCards(cards.slice(1)),
  });
}
