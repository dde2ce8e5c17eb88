// Mouse, pen and touch. What is under the pointer is judged by where the cards belong, never by
// a face in flight, so input during an animation means what it will mean once that has ended.

import { targets } from "./choices.js";
import { HOME } from "./rules.js";

const DRAG_PX = 7;
const DOUBLE_TAP_MS = 450;

/** `onHome` is called for a tap on the foundations with nothing in the hand. */
export function listenToPointer(table, felt, onHome, signal) {
  const listen = (type, handler) => felt.element.addEventListener(type, handler, { signal });
  let press = null;
  let pickedAt = -Infinity;
  let sent = null;

  function tap({ place, depth }, event) {
    const { held, position } = table;
    const quick = event.timeStamp - pickedAt < DOUBLE_TAP_MS;
    pickedAt = -Infinity;
    if (held && held.place !== place) return table.place(place);
    if (place === HOME) return onHome();
    const another = held && depth && depth <= position.runLength(place) && depth !== held.size;
    if (!held && position.isEmpty(place)) return table.release();
    if (!held || another) {
      pickedAt = event.timeStamp;
      return table.pick(place, depth);
    }
    return quick ? table.placeBest() : table.release();
  }

  const landing = () => {
    const open = targets(table.position, table.held, true);
    const covered = felt.under(table.heldCards[0]);
    // A card that has hardly left its pile is being put back, whatever else it brushes.
    if (covered[0] === table.held.place) return undefined;
    return covered.find((place) => open.includes(place)) ?? covered[0];
  };

  listen("pointerdown", (event) => {
    if (event.button || !event.isPrimary || !table.open) return;
    if (table.dragging) table.release();
    const [x, y] = [event.pageX, event.pageY];
    press = { id: event.pointerId, x, y, spot: felt.at(event.clientX, event.clientY) };
    press.step = table.game.now;
    felt.element.setPointerCapture(event.pointerId);
  });

  listen("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    const [dx, dy] = [event.pageX - press.x, event.pageY - press.y];
    if (!press.moved && press.spot?.depth && Math.hypot(dx, dy) > DRAG_PX) {
      press.moved = true;
      press.held = table.held;
      if (press.step === table.game.now) table.pick(press.spot.place, press.spot.depth, true);
    }
    if (!table.dragging) return;
    felt.carry(table.heldCards, dx, dy);
    felt.markPiles("landing", [landing()]);
  });

  listen("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { spot, moved, step, held, x, y } = press;
    press = null;
    sent = event.timeStamp;
    if (step !== table.game.now) return;
    const slipped = moved && Math.hypot(event.pageX - x, event.pageY - y) < DRAG_PX * 2;
    if (slipped) {
      // A finger that rolled a little still meant a tap.
      Object.assign(table, { held, dragging: false });
      tap(spot, event);
    } else if (table.dragging) {
      const target = landing();
      if (target) table.place(target);
      else table.release();
    } else if (!moved) {
      if (spot) tap(spot, event);
      else table.release();
    }
  });

  for (const type of ["pointercancel", "lostpointercapture"]) {
    listen(type, (event) => {
      if (press?.id !== event.pointerId || (type !== "pointercancel" && event.target !== felt.element)) return;
      press = null;
      if (table.dragging) table.release();
    });
  }

  // A long press on a card is the start of a drag, not a wish for a menu.
  listen("contextmenu", (event) => press && event.preventDefault());

  // Enter, Space and a screen reader press a pile's button with no pointer at all.
  listen("click", (event) => {
    const place = event.target.closest(".pile-button")?.parentElement.dataset.place;
    const echo = event.detail && sent !== null && event.timeStamp - sent < DOUBLE_TAP_MS;
    if (place && !echo) table.choose(place);
  });
}
