// Which game an address means when the server can't be asked: a stored one, or a new practice deal.

import { loadDelivery } from "../board/outbox.js";
import { formatNumber, gettext, interpolate } from "../i18n.js";
import { MAX_DEAL, numberedLayout, randomDeal } from "./deals.js";
import { currentPlayer, storedGame, storedGames } from "./device.js";

/** @import { BoardSetup } from "../board/play.js" */
/** @import { RandomDeals } from "./deals.js" */
/** @import { StoredGame } from "./device.js" */
/** @typedef {{ deal: number, columns: number, cells: number }} Choice */
/**
 * From the offline page.
 * @typedef {object} Practice
 * @property {string} pageUrl
 * @property {string} movesUrl
 * @property {string} label
 * @property {RandomDeals} randomDeals
 * @property {BoardSetup} setup That of a game with no moves.
 */

/** @param {StoredGame} game */
export function isWonAndUnsent({ movesUrl }) {
  return Boolean(loadDelivery(movesUrl)?.won);
}

/**
 * The latest stored game whose page has that path, and that agrees with each field of the query.
 * @param {string} path
 * @param {URLSearchParams} query
 * @param {(game: StoredGame) => boolean} [isWanted]
 */
export function findGame(path, query, isWanted = () => true) {
  return storedGames().find((game) => {
    const { pathname, searchParams } = new URL(game.pageUrl, "https://site.invalid");
    const agrees = [...query].every(
      ([name, value]) => name === "after" || searchParams.get(name) === value,
    );
    return pathname === path && agrees && isWanted(game);
  });
}

/**
 * As `ChoiceForm` in games/views/practice.py. Throws a RangeError, with a message for the player.
 * @param {URLSearchParams} query
 * @param {Practice} practice
 * @returns {Choice}
 */
export function readChoice(query, { randomDeals }) {
  /** @type {(name: string, usual: number, least: number, most: number, rule: string) => number} */
  function number(name, usual, least, most, rule) {
    const text = (query.get(name) ?? "").trim().replace(/^#+|,|[.\s](?=\d{3}\b)/g, "");
    if (!text) return usual;
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new RangeError(rule);
  }
  const dealRule = interpolate(gettext("Deals are numbered 1 to %(last)s."), {
    last: formatNumber(MAX_DEAL),
  });
  const deal = number("deal", 0, 1, MAX_DEAL, dealRule);
  const columns = number("columns", 8, 4, 10, gettext("A game has 4 to 10 columns."));
  const cells = number("cells", 4, 1, 10, gettext("A game has 1 to 10 free cells."));
  return deal ? { deal, columns, cells } : randomDeal(randomDeals, columns, cells);
}

/** @param {Choice} choice */
export const queryOf = ({ deal, columns, cells }) =>
  new URLSearchParams({ deal: `${deal}`, columns: `${columns}`, cells: `${cells}` });

/**
 * @param {Choice} choice
 * @param {Practice} practice
 * @returns {StoredGame}
 */
export function newGame(choice, practice) {
  const { deal, columns, cells } = choice;
  const [pageUrl, by] = [`${practice.pageUrl}?${queryOf(choice)}`, currentPlayer()];
  // The outbox holds one game for each address. The server ignores `again`.
  const first = `${practice.movesUrl}?${queryOf(choice)}&after=0`;
  let movesUrl = first;
  for (let again = 1; storedGame(movesUrl) || isTaken(movesUrl, by); again++)
    movesUrl = `${first}&again=${again}`;
  return {
    movesUrl,
    pageUrl,
    title: interpolate(gettext("Deal %(deal)s"), { deal }),
    mode: practice.label,
    record: "",
    setup: { ...practice.setup, deal, layout: numberedLayout(deal), columns, cells, by, pageUrl },
  };
}

/**
 * Whether moves wait there that a new board wouldn't go on from, and so would put at risk.
 * @param {string} movesUrl
 * @param {number | ""} player
 */
function isTaken(movesUrl, player) {
  const saved = loadDelivery(movesUrl);
  return Boolean(saved && (saved.won || saved.play || saved.by !== player));
}
