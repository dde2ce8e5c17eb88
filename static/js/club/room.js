// Keeps a table's page live. A light poll brings the clock and the cards home; when it shows a new
// version of the table, htmx fetches the stage and the bracket. The board is never swapped.

import { call, emit, onBeat, write } from "./beat.js";

const PATIENCE_MS = 10000;
const REMATCH_WAIT_MS = 5 * 60 * 1000;

const byId = (id) => document.getElementById(id);
const room = byId("room");
let skew = byId("sheet").dataset.now - Date.now();
let nextPoll = 0;
let polling = false;
let failures = 0;
let refreshedAt = 0;
let liveAt = Date.now();
let leaving = false;

const timers = () => [...document.querySelectorAll("[data-until]")];
const timeLeft = (timer) => timer.dataset.until - Date.now() - skew;

function showCards(lane, count) {
  write(lane.querySelector("[data-count]"), count);
  lane.querySelector("progress").value = count;
}

function showTimers() {
  for (const timer of timers()) {
    const seconds = Math.max(Math.ceil(timeLeft(timer) / 1000), 0);
    const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    write(timer, timer.dataset.style === "clock" ? clock : seconds);
    timer.classList.toggle("is-short", seconds <= 30);
  }
}

/** How long until the next poll: sooner for a deadline, and never for a table that is long over. */
function pause() {
  const { status, seated } = byId("sheet").dataset;
  if (status === "cancelled") return Infinity;
  if (status === "finished") {
    return seated !== undefined && Date.now() - liveAt < REMATCH_WAIT_MS ? 3000 : Infinity;
  }
  liveAt = Date.now();
  return Math.min(2000, ...timers().map(timeLeft).map((left) => (left > 0 ? left : 1000)));
}

async function poll() {
  polling = true;
  try {
    const response = await fetch(room.dataset.pulse, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (!response.ok) throw new Error(response.statusText);
    const { version, now, cards } = await response.json();
    // The answer is a little old, so this errs late: a deadline is never asked about too early.
    skew = now - Date.now();
    failures = 0;
    for (const lane of document.querySelectorAll("[data-racer]")) {
      if (lane.dataset.racer in cards) showCards(lane, cards[lane.dataset.racer]);
    }
    const busy = room.classList.contains("htmx-request") && Date.now() - refreshedAt < PATIENCE_MS;
    if (version > byId("sheet").dataset.version && !busy) {
      refreshedAt = Date.now();
      emit("club:refresh");
    }
  } catch {
    failures++;
  }
  byId("club-offline").hidden = failures < 2 || "boardOf" in room.dataset;
  nextPoll = Date.now() + pause();
  polling = false;
}

onBeat(() => {
  showTimers();
  call(byId("stage").dataset.alert);
  if (!polling && !leaving && Date.now() >= nextPoll) poll();
});

let bracketScroll = 0;

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  bracketScroll = byId("bracket")?.scrollLeft ?? 0;
  if (detail.target.id !== "stage") return;
  const { key, racing } = detail.fragment.firstElementChild.dataset;
  if (racing && racing !== room.dataset.boardOf) {
    detail.shouldSwap = false;
    if (!leaving) location.replace(location.pathname);
    leaving = true;
  } else if (key && key === detail.target.dataset.key) {
    // News of another match mustn't replace a button that is being pressed.
    detail.shouldSwap = false;
  } else if (detail.target.dataset.racing) {
    emit("board:lock");
    emit("board:refresh");
    scrollTo(0, 0); // The next ready check appears above the board.
  }
});

document.addEventListener("htmx:oobAfterSwap", () => {
  byId("bracket")?.scrollTo(bracketScroll, 0);
  nextPoll = Math.min(nextPoll, Date.now() + pause());
});

document.addEventListener("board:change", ({ detail }) => {
  const lane = document.querySelector("[data-own-cards]");
  if (lane) showCards(lane, detail.won ? 52 : detail.cardsHome);
});
document.addEventListener("board:over", () => (nextPoll = 0));
document.addEventListener("visibilitychange", () => (nextPoll = 0));
addEventListener("pageshow", () => ([nextPoll, leaving] = [0, false]));
