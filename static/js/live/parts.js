// Fetching the page's live parts. common/live/parts.py describes them.

import { findAll } from "../dom.js";

/**
 * The JSON in `data-live`. Times are in seconds.
 * @typedef {object} PartSetup
 * @property {string[]} topics
 * @property {string} grant
 * @property {string} url
 * @property {string} version
 * @property {number} pace
 * @property {number} poll
 * @property {number} recheck
 * @property {boolean} isUrgent
 */

const TIMEOUT_MS = 15000;
const RETRY_MS = 2000;

/** It outlives its element, which each fetch may replace. */
export class Part {
  #isStale = false;
  #needsGrant = false;
  #isFetching = false;
  #notBefore = 0;
  #askedAt = Date.now();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  get element() {
    return document.getElementById(this.id);
  }

  /** @returns {PartSetup | null} Null once it is no longer live. */
  get setup() {
    return JSON.parse(this.element?.dataset.live ?? "null");
  }

  /** With `needsGrant`, it is fetched whole even if it hasn't changed. */
  refresh({ needsGrant = false } = {}) {
    this.#isStale = true;
    this.#needsGrant ||= needsGrant;
    this.fetchIfStale();
  }

  /**
   * A script that has a cheaper way to poll cancels the element's "live:poll".
   * @param {boolean} hasStream
   */
  pollIfDue(hasStream) {
    const { poll = 0, recheck = 0 } = this.setup ?? {};
    const seconds = hasStream ? recheck : poll;
    // A tick may come a little early.
    if (!seconds || this.#isFetching || Date.now() - this.#askedAt < seconds * 1000 - 200) return;
    this.#askedAt = Date.now();
    const event = new Event("live:poll", { bubbles: true, cancelable: true });
    if (this.element?.dispatchEvent(event)) this.refresh();
  }

  async fetchIfStale() {
    const { element, setup } = this;
    if (!(this.#isStale && element && setup) || this.#isFetching) return;
    if (document.hidden && !setup.isUrgent && !this.#needsGrant) return;
    clearTimeout(this.#timer);
    if (Date.now() < this.#notBefore) {
      this.#timer = setTimeout(() => this.fetchIfStale(), this.#notBefore - Date.now());
      return;
    }
    const needsGrant = this.#needsGrant;
    this.#isStale = this.#needsGrant = false;
    this.#isFetching = true;
    this.#askedAt = Date.now();
    this.#notBefore = Date.now() + setup.pace * 1000;
    const status = await fetchInto(element, setup.url, needsGrant ? "" : setup.version);
    this.#isFetching = false;
    if (status === 0 || status === 429 || status >= 500) {
      this.#notBefore = Date.now() + RETRY_MS * (1 + Math.random());
      this.refresh({ needsGrant });
    } else if (status >= 300) {
      delete element.dataset.live; // The viewer may no longer see it.
    } else {
      this.fetchIfStale();
    }
  }
}

/**
 * Resolves to the status, which is 0 with no answer and 302 after a redirect, as to the login page.
 * @type {(element: HTMLElement, url: string, seen: string) => Promise<number>}
 */
async function fetchInto(element, url, seen) {
  const address = new URL(url || location.href, location.href);
  address.hash = "";
  address.searchParams.set("seen", seen);
  let status = 0;
  const listeners = new AbortController();
  /** @param {CustomEvent<{ xhr: XMLHttpRequest }>} event */
  function checkAnswer(event) {
    if (event.target !== element) return;
    const { xhr } = event.detail;
    status = new URL(xhr.responseURL).pathname === address.pathname ? xhr.status : 302;
    if (status >= 300) event.preventDefault();
  }
  element.addEventListener("htmx:beforeOnLoad", checkAnswer, { signal: listeners.signal });
  const ended = new Promise((resolve) => {
    element.addEventListener(
      "htmx:beforeSend",
      ({ detail: { xhr } }) => {
        xhr.timeout = TIMEOUT_MS;
        xhr.addEventListener("loadend", resolve);
      },
      { signal: listeners.signal },
    );
  });
  const swap = element.hasAttribute("hx-swap-oob") ? "none" : "outerHTML";
  globalThis.htmx?.ajax("get", address.href, { source: element, swap }).catch(() => {});
  await ended;
  listeners.abort();
  return status;
}

/** @type {Map<string, Part>} */
const known = new Map();

/** The parts that are on the page now. */
export const parts = () =>
  findAll(document, "[data-live]").map(({ id }) => {
    const part = known.get(id) ?? new Part(id);
    known.set(id, part);
    return part;
  });

/** @param {Element | null} element Anything inside a part. */
export function refreshPartOf(element) {
  const id = element?.closest("[data-live]")?.id;
  parts()
    .find((part) => part.id === id)
    ?.refresh();
}
