// Keeps the page's countdowns running by the server's clock. One that reaches zero emits
// "countdown:end" from its element.

import { findAll, setText } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";

let clockSkew = -Infinity;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
const seen = new WeakSet();
const running = new WeakSet();

/**
 * Each reading is a little old when it arrives, so the highest is the best, and a countdown never
 * ends early. A fresh one replaces the rest, since the device's clock may have been set meanwhile.
 * @param {number} now
 */
export function setServerTime(now, isFresh = false) {
  clockSkew = Math.max(now - Date.now(), isFresh ? -Infinity : clockSkew);
}

export const serverTime = () => Date.now() + clockSkew;

/** @param {number} seconds As `time_left` in common/formatting.py. */
function asClock(seconds) {
  const [days, hours] = [Math.floor(seconds / 86400), Math.floor(seconds / 3600) % 24];
  const minutes = Math.floor(seconds / 60) % 60;
  const two = (/** @type {number} */ number) => String(number).padStart(2, "0");
  if (seconds < 3600) return `${minutes}:${two(seconds % 60)}`;
  const clock = `${hours}:${two(minutes)}:${two(seconds % 60)}`;
  return days ? interpolate(gettext("%(days)s d %(clock)s"), { days, clock }) : clock;
}

export function showCountdowns() {
  clearTimeout(timer);
  let wait = Infinity;
  for (const countdown of findAll(document, "[data-until]")) {
    const { until, now, style } = countdown.dataset;
    if (!seen.has(countdown)) {
      seen.add(countdown);
      setServerTime(Number(now));
      if (Number(until) > Number(now)) running.add(countdown);
    }
    const left = Number(until) - serverTime();
    const seconds = Math.max(Math.ceil(left / 1000), 0);
    setText(countdown, style === "clock" ? asClock(seconds) : seconds);
    countdown.classList.toggle("is-short", seconds <= 30);
    if (left > 0) wait = Math.min(wait, left % 1000 || 1000);
    else if (running.delete(countdown))
      countdown.dispatchEvent(new Event("countdown:end", { bubbles: true }));
  }
  if (wait < Infinity) timer = setTimeout(showCountdowns, wait);
}

document.addEventListener("htmx:load", showCountdowns);
document.addEventListener("visibilitychange", showCountdowns);
showCountdowns();
