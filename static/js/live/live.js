// Keeps the page's live parts up to date: by a stream, or by polling while there is none. A payload
// is emitted as "live:payload". site.js loads this on any page that has a part or a countdown.

import { emit } from "../dom.js";
import "./alerts.js";
import { Connection } from "./connection.js";
import { setServerTime } from "./countdowns.js";
import { parts, refreshPartOf } from "./parts.js";
import { onTick } from "./ticker.js";

/** @import { Message } from "./connection.js" */

const setups = () => parts().flatMap(({ setup }) => setup ?? []);
const topicsOnPage = () => String(setups().flatMap(({ topics }) => topics));
const connection = new Connection(() => setups().map(({ grant }) => grant), hear, startPolling);
const otherTabs = new BroadcastChannel("freecell-live");
let topics = topicsOnPage();
/** It is hidden, and another tab listens for it. */
let isResting = false;
let hiddenTurn = new AbortController();

/** @type {(message: Message, isFirst: boolean) => void} */
function hear({ now, changed = [], payloads = [], refused }, isFirst) {
  if (now) setServerTime(now * 1000, isFirst);
  for (const part of parts()) {
    const { topics = [], isUrgent = false } = part.setup ?? {};
    const hasChanged = topics.some((topic) => changed.includes(topic));
    if (refused || hasChanged) part.refresh({ needsGrant: refused });
    if (hasChanged && isUrgent) otherTabs.postMessage(null);
  }
  for (const [topic, payload] of payloads) emit("live:payload", { topic, payload });
  if (isFirst && !refused) emit("live:open");
}

function poll() {
  if (!isResting) for (const part of parts()) part.pollIfDue(connection.isHealthy);
}

function startPolling() {
  onTick(poll);
}

function listen() {
  isResting = false;
  if (!connection.isHealthy) connection.open();
  for (const part of parts()) part.fetchIfStale();
}

// A browser allows six connections to a host over HTTP/1.1, so only one hidden tab keeps its stream.
function followVisibility() {
  hiddenTurn.abort();
  hiddenTurn = new AbortController();
  if (!document.hidden || !navigator.locks) return listen();
  isResting = true;
  connection.close();
  if (!setups().some(({ isUrgent }) => isUrgent)) return;
  const { signal } = hiddenTurn;
  const takeTurn = () => {
    listen();
    return new Promise((resolve) => signal.addEventListener("abort", resolve));
  };
  navigator.locks.request("freecell-hidden-stream", { signal }, takeTurn).catch(() => {});
}

otherTabs.onmessage = () => {
  if (isResting) for (const part of parts()) if (part.setup?.isUrgent) part.refresh();
};

document.addEventListener("htmx:load", () => {
  if (topics === topicsOnPage()) return;
  topics = topicsOnPage();
  connection.open({ hasNewTopics: true });
  if (isResting) connection.close();
});
// The server announces a deadline itself. This is for when its timer is down.
document.addEventListener("countdown:end", ({ target }) => {
  if (target instanceof Element && !target.closest("[data-own-countdown]")) refreshPartOf(target);
});
document.addEventListener("live:refresh", ({ detail }) => {
  refreshPartOf(document.getElementById(detail.part));
});
document.addEventListener("visibilitychange", followVisibility);
addEventListener("online", () => isResting || connection.open());
addEventListener("pageshow", ({ persisted }) => persisted && followVisibility());
addEventListener("pagehide", () => {
  hiddenTurn.abort();
  connection.close();
});

if (setups().some(({ recheck }) => recheck)) startPolling();
followVisibility();
