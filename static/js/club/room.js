// Keeps a table's page live. Its live part is the bracket (#sheet), whose fetch also brings the
// viewer's panel (#stage). Racers' progress comes in the stream. The board is never swapped.

import { closestToTarget, emit, find, findAll, setText } from "../dom.js";
import { serverTime, setServerTime } from "../live/countdowns.js";
import { refreshPartOf } from "../live/parts.js";

const TIMEOUT_MS = 10000;
const TIMETABLE_MS = 200;
// A frame is decided this long after its deadline, if the server's timer is down.
const AFTER_GRACE_MS = 700;

const room = find(document, "#room");
const sheet = () => find(document, "#sheet");
const refresh = () => refreshPartOf(sheet());
/** @type {Map<string, number>} Progress that is newer than the fetch under way. */
const heard = new Map();
let isPolling = false;
let failures = 0;
let reloading = false;

/** @type {(racer: HTMLElement, count: number) => void} */
function showCardsHome(racer, count) {
  setText(find(racer, "[data-count]"), count);
  find(racer, "progress", HTMLProgressElement).value = count;
}

/** @type {(id: string | undefined, count: number) => void} */
function showProgress(id, count) {
  for (const racer of findAll(document, `[data-racer="${id}"]`)) showCardsHome(racer, count);
}

/** A computer's cards go home at times that were fixed at the start. */
function showComputers() {
  for (const { dataset } of findAll(sheet(), "[data-racer][data-timetable]")) {
    const times = String(dataset.timetable).split(" ").map(Number);
    showProgress(dataset.racer, times.filter((time) => time <= serverTime()).length);
  }
}

/** @param {number} count */
function showFailures(count) {
  failures = count;
  find(document, "#club-offline").hidden = failures < 2 || "boardOf" in room.dataset;
}

/** With no stream, one small request brings the progress, and says whether there is more. */
async function poll() {
  isPolling = true;
  try {
    const response = await fetch(String(room.dataset.pollUrl), {
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok) throw new Error(response.statusText);
    /** @type {{ version: number, now: number, cards: Record<string, number> }} */
    const { version, now, cards } = await response.json();
    setServerTime(now);
    showFailures(0);
    for (const [id, count] of Object.entries(cards)) showProgress(id, count);
    if (version > Number(sheet().dataset.version)) refresh();
  } catch {
    showFailures(failures + 1);
  }
  isPolling = false;
}

document.addEventListener("live:poll", (event) => {
  if (event.target !== sheet()) return;
  event.preventDefault();
  if (!isPolling && sheet().dataset.status !== "cancelled") poll();
});
document.addEventListener("live:open", () => showFailures(0));
document.addEventListener("live:payload", ({ detail: { payload } }) => {
  heard.set(String(payload.racer), payload.cards);
  showProgress(String(payload.racer), payload.cards);
});
document.addEventListener("countdown:end", (event) => {
  if (!closestToTarget(event, "#stage")) return;
  refresh();
  setTimeout(poll, AFTER_GRACE_MS);
});

document.addEventListener("htmx:beforeSend", ({ target }) => target === sheet() && heard.clear());
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target.id !== "stage") return;
  const { key, racing } = /** @type {HTMLElement} */ (detail.fragment.firstElementChild).dataset;
  if (racing && racing !== room.dataset.boardOf) {
    detail.shouldSwap = false;
    if (!reloading) location.replace(location.pathname);
    reloading = true;
  } else if (key && key === detail.target.dataset.key) {
    // A change in another match mustn't replace a button that is being pressed.
    detail.shouldSwap = false;
  } else if (detail.target.dataset.racing) {
    emit("board:lock");
    emit("board:refresh");
    scrollTo(0, 0); // The next ready check appears above the board.
  }
});
document.addEventListener("htmx:oobAfterSwap", () => {
  for (const racer of findAll(sheet(), "[data-racer]")) {
    const id = String(racer.dataset.racer);
    showProgress(id, heard.get(id) ?? find(racer, "progress", HTMLProgressElement).value);
  }
});

document.addEventListener("board:change", ({ detail }) => {
  const [racer] = findAll(document, "[data-own-cards]");
  if (racer) showCardsHome(racer, detail.won ? 52 : detail.cardsHome);
});
// The board has been given the frame's result, so the viewer's panel has changed too.
document.addEventListener("htmx:afterSwap", (event) => {
  if (closestToTarget(event, ".outcome") && find(document, "#stage").dataset.racing) poll();
});
addEventListener("pageshow", () => {
  reloading = false;
});

setServerTime(Number(sheet().dataset.now));
setInterval(showComputers, TIMETABLE_MS);
