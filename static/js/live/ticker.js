// A timer that keeps its rate in a hidden tab.

/** @type {Worker | undefined} */
let worker;

/** @param {() => void} handler Called each second. Adding it again does nothing. */
export function onTick(handler) {
  worker ??= new Worker(new URL("./tick-worker.js", import.meta.url));
  worker.addEventListener("message", handler);
}
