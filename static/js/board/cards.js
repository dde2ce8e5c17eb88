// A card is its index in the sorted deck AC AD AH AS 2C … KS, as in games/rules/cards.py.

import { gettext, interpolate } from "../i18n.js";

/** @typedef {number} Card */

const RANKS = "A23456789TJQK";
const SUITS = "CDHS";
const RANK_NAMES = [
  gettext("ace"),
  gettext("2"),
  gettext("3"),
  gettext("4"),
  gettext("5"),
  gettext("6"),
  gettext("7"),
  gettext("8"),
  gettext("9"),
  gettext("10"),
  gettext("jack"),
  gettext("queen"),
  gettext("king"),
];
export const SUIT_NAMES = [
  gettext("clubs"),
  gettext("diamonds"),
  gettext("hearts"),
  gettext("spades"),
];

/** @param {Card} card */
export const rank = (card) => (card >> 2) + 1;
/** @param {Card} card */
export const suit = (card) => card % 4;
/** @param {Card} card */
export const isRed = (card) => suit(card) === 1 || suit(card) === 2;
/** @type {(rank: number, suit: number) => Card} */
export const cardOf = (rank, suit) => (rank - 1) * 4 + suit;
/** @param {Card} card */
export const cardCode = (card) => RANKS[card >> 2] + SUITS[suit(card)];
/** @param {Card} card */
export const cardName = (card) =>
  interpolate(gettext("%(rank)s of %(suit)s"), {
    rank: RANK_NAMES[card >> 2],
    suit: SUIT_NAMES[suit(card)],
  });

/** @type {(card: Card, parent: Card) => boolean} */
export const buildsOn = (card, parent) =>
  rank(card) + 1 === rank(parent) && isRed(card) !== isRed(parent);

/**
 * The uncovered card, or the one `depth` from that end. The pile must have that many.
 * @param {Card[]} pile
 */
export const fromTop = (pile, depth = 1) => pile[pile.length - depth];

/**
 * The cards of a stored layout, `JD2D9H…`, in dealing order.
 * @param {string} text
 */
export const readDeck = (text) =>
  (text.match(/../g) ?? []).map((code) => RANKS.indexOf(code[0]) * 4 + SUITS.indexOf(code[1]));
