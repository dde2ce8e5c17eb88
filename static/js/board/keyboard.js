// Playing by keys. games/_board_keys.html lists them for the player.

import { HOME, isColumn } from "./rules.js";

/** `commands` maps further keys to what they do. */
export function listenToKeys(table, felt, commands, signal) {
  const { columns, cells } = table.position;
  const upper = [...cells, HOME];
  const button = (place) => felt.piles.get(place).querySelector(".pile-button");
  const focused = () => document.activeElement.closest(".pile-button")?.parentElement.dataset.place;

  // The piles are one stop for Tab, and the arrows move within it.
  const makeStop = (stop) => {
    for (const place of felt.piles.keys()) button(place).tabIndex = place === stop ? 0 : -1;
  };
  makeStop(columns[0]);
  felt.element.addEventListener("focusin", () => focused() && makeStop(focused()), { signal });

  function arrow(key, place) {
    const { held, position } = table;
    const ring = [...upper, ...columns];
    const step = key === "ArrowRight" || key === "ArrowDown" ? 1 : -1;
    if (key === "ArrowLeft" || key === "ArrowRight") {
      return button(ring.at((ring.indexOf(place) + step) % ring.length)).focus();
    }
    const size = held?.place === place ? held.size - step : 0;
    if (size >= 1 && size <= position.runLength(place)) return table.pick(place, size);
    const [from, to] = isColumn(place) ? [columns, upper] : [upper, columns];
    if (isColumn(place) !== step > 0) {
      button(to[Math.floor(((from.indexOf(place) + 0.5) * to.length) / from.length)]).focus();
    }
  }

  function actionFor({ key, ctrlKey, metaKey, altKey, shiftKey, repeat }) {
    const letter = key.toLowerCase();
    if (ctrlKey || metaKey) {
      if (letter === "z") return commands[shiftKey ? "r" : "u"];
      return letter === "y" && commands.r;
    }
    if (altKey) return null;
    const place = focused() ?? table.held?.place;
    if (key.startsWith("Arrow")) return place && (() => arrow(key, place));
    if (key === "Escape") return () => table.release();
    if (felt.piles.has(letter)) return () => repeat || table.dragging || table.choose(letter);
    return Object.hasOwn(commands, letter) && commands[letter];
  }

  const onKey = (event) => {
    if (!event.key || event.target.closest("input, textarea, select, dialog")) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", onKey, { signal });
}
