// The replay viewer: step, play and scrub through moves that the server has already verified.

import { closestToTarget, find, findAll, mountEach } from "../dom.js";
import { gettext, interpolate } from "../i18n.js";
import { describeTurn } from "./descriptions.js";
import { Step } from "./game.js";
import { copyPosition } from "./position-text.js";
import { BoardRenderer } from "./renderer.js";
import { HOME, Position } from "./rules.js";

/** @import { Card } from "./cards.js" */
/** @import { Move, Place } from "./rules.js" */

/** @type {Record<string, number>} */
const STEP_MS = { off: 600, fast: 400, normal: 750, slow: 1300 };
/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "on", End: "last" };
/** Safari refuses more than 100 changes of address in 30 seconds. */
const ADDRESS_PAUSE_MS = 350;

/** The keys and the address belong to a replay only if the page has no other. */
const isOnlyReplay = () => findAll(document, ".replay").length === 1;

/** The move that `?move=N` names, or 0. */
function moveInAddress() {
  const text = new URLSearchParams(location.search).get("move") ?? "";
  return isOnlyReplay() && /^\d+$/.test(text) ? Number(text) : 0;
}

/** @param {HTMLElement} root */
function mount(root) {
  /** @type {{ piles: [Place, Card[]][], home: number[], moves: Move[], timings: number[] | null }} */
  const { piles, home, moves, timings } = JSON.parse(String(root.dataset.replay));
  const renderer = new BoardRenderer(find(root, ".felt"));
  const steps = [new Step(new Position(new Map(piles), home))];
  for (const [index, move] of moves.entries()) steps.push(steps[index].after([move]));
  const slider = find(root, "[type=range]", HTMLInputElement);
  const caption = find(root, ".replay-caption");
  const playButton = find(root, ".replay-play");
  let at = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let isAddressPaused = false;

  function showInAddress() {
    if (isAddressPaused || !isOnlyReplay() || !root.isConnected || at === moveInAddress()) return;
    const url = new URL(location.href);
    if (at) url.searchParams.set("move", String(at));
    else url.searchParams.delete("move");
    history.replaceState(history.state, "", url);
    isAddressPaused = true;
    setTimeout(() => {
      isAddressPaused = false;
      showInAddress();
    }, ADDRESS_PAUSE_MS);
  }

  function showCaption() {
    if (!at) {
      slider.setAttribute("aria-valuetext", gettext("The deal"));
      caption.textContent = gettext("The deal.");
      return;
    }
    const seconds = timings && (timings[at - 1] / 1000).toFixed(1);
    const values = { number: at, total: moves.length, seconds, move: moves[at - 1] };
    const [label, sentence] = timings
      ? [
          gettext("%(number)s of %(total)s, at %(seconds)s s"),
          gettext("%(number)s of %(total)s, at %(seconds)s s: %(move)s."),
        ]
      : [gettext("%(number)s of %(total)s"), gettext("%(number)s of %(total)s: %(move)s.")];
    slider.setAttribute("aria-valuetext", interpolate(label, values));
    caption.textContent = `${interpolate(sentence, values)} ${describeTurn(steps[at])}`;
  }

  /** @param {number} wanted How many moves to show as made. */
  function seek(wanted) {
    const to = Math.max(0, Math.min(wanted, moves.length));
    const movedCards = Math.abs(to - at) === 1 ? steps[Math.max(to, at)].movedCards : [];
    at = to;
    slider.value = String(at);
    renderer.draw(steps[at].position, movedCards);
    renderer.markCards("sought", at && moves[at - 1][1] !== HOME ? steps[at].movedCards[0] : []);
    showCaption();
    showInAddress();
    for (const field of findAll(root, "input[name=move]")) field.setAttribute("value", String(at));
  }

  function pause() {
    clearTimeout(timer);
    timer = undefined;
    // Translators: Starts a replay, as on a video player.
    playButton.textContent = gettext("Play");
    caption.setAttribute("aria-live", "polite");
  }

  function playNextMove() {
    seek(at + 1);
    if (at === moves.length || !root.isConnected) return pause();
    const delay = STEP_MS[renderer.speed];
    timer = setTimeout(playNextMove, moves[at][1] === HOME ? delay / 3 : delay);
  }

  function play() {
    if (at === moves.length) seek(0);
    playButton.textContent = gettext("Pause");
    caption.setAttribute("aria-live", "off"); // A screen reader couldn't keep up.
    playNextMove();
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    first: () => seek(0),
    back: () => seek(at - 1),
    on: () => seek(at + 1),
    last: () => seek(moves.length),
  };

  /** @param {string} name */
  function runAction(name) {
    const wasPlaying = timer !== undefined;
    pause();
    if (name !== "play") actions[name]();
    else if (!wasPlaying) play();
  }

  find(root, ".replay-buttons").addEventListener("click", (event) => {
    const button = closestToTarget(event, "button");
    if (button instanceof HTMLButtonElement) runAction(button.value);
  });
  const copyButton = find(root, ".replay-copy");
  copyButton.addEventListener("click", async () => {
    pause();
    caption.textContent = await copyPosition(steps[at].position, caption);
  });
  // A link to one of its moves needn't load the page again.
  document.addEventListener("click", (event) => {
    const move = closestToTarget(event, "[data-replay-move]")?.dataset.replayMove;
    if (!move || !isOnlyReplay()) return;
    event.preventDefault();
    pause();
    seek(Number(move));
    root.scrollIntoView({ block: "nearest" });
  });
  slider.addEventListener("input", () => {
    pause();
    seek(Number(slider.value));
  });
  document.addEventListener("keydown", (event) => {
    const hasPageKeys = event.target === document.body && isOnlyReplay();
    const hasFocus = root.contains(/** @type {Node} */ (event.target));
    if (!hasFocus && !(hasPageKeys && event.key?.startsWith("Arrow"))) return;
    if (!KEYS[event.key] || event.altKey || event.metaKey || !root.isConnected) return;
    event.preventDefault();
    runAction(KEYS[event.key]);
  });

  root.classList.add("is-live");
  find(root, ".replay-controls").hidden = copyButton.hidden = false;
  seek(moveInAddress());
}

mountEach("[data-replay]", mount);
