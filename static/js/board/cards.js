// A card is its index in the sorted deck AC AD AH AS 2C … KS, as in games/rules/cards.py.

const RANKS = "A23456789TJQK";
const SUITS = "CDHS";
const RANK_NAMES = "ace 2 3 4 5 6 7 8 9 10 jack queen king".split(" ");
export const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

export const rank = (card) => (card >> 2) + 1;
export const suit = (card) => card % 4;
export const isRed = (card) => suit(card) === 1 || suit(card) === 2;
export const cardOf = (rank, suit) => (rank - 1) * 4 + suit;
export const code = (card) => RANKS[card >> 2] + SUITS[suit(card)];
export const name = (card) => `${RANK_NAMES[card >> 2]} of ${SUIT_NAMES[suit(card)]}`;

export const buildsOn = (card, parent) =>
  rank(card) + 1 === rank(parent) && isRed(card) !== isRed(parent);

/** The cards of a stored layout, `JD2D9H…`, in dealing order. */
export const readDeck = (text) =>
  text.match(/../g).map(([pips, sign]) => RANKS.indexOf(pips) * 4 + SUITS.indexOf(sign));
