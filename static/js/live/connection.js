// The page's one stream of server-sent events. freecell_site/live/ is the other end.

import { find } from "../dom.js";

/**
 * @typedef {object} Message
 * @property {number} [now] The server's clock, in seconds.
 * @property {string[]} [changed]
 * @property {[string, unknown][]} [payloads]
 * @property {boolean} [refused] A grant is too old, or has been revoked.
 */

const RETRY_MS = [1000, 2000, 4000, 8000, 15000, 30000];
const CONNECT_MS = 5000;
// The server says something every 45 seconds.
const SILENCE_MS = 65000;

export class Connection {
  isOpen = false;
  /** @type {EventSource | undefined} */
  #source;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #failures = 0;
  #heardUntil = 0;
  #lastHeardAt = 0;

  /**
   * @param {() => string[]} grants
   * @param {(message: Message, isFirst: boolean) => void} onMessage
   * @param {() => void} onLoss
   */
  constructor(grants, onMessage, onLoss) {
    this.grants = grants;
    this.onMessage = onMessage;
    this.onLoss = onLoss;
  }

  /** It hasn't failed or gone quiet. After a sleep, it may be dead with no error yet. */
  get isHealthy() {
    return this.isOpen && Date.now() - this.#lastHeardAt < SILENCE_MS;
  }

  /** With new topics, what was heard before says nothing about them. */
  open({ hasNewTopics = false } = {}) {
    this.close();
    if (hasNewTopics) this.#heardUntil = 0;
    const grants = this.grants();
    if (!grants.length) return;
    const { content, dataset } = find(document, "meta[name=live]", HTMLMetaElement);
    const url = new URL(content, location.href);
    if (dataset.port) url.port = dataset.port;
    for (const grant of grants) url.searchParams.append("grant", grant);
    url.searchParams.set("since", String(this.#heardUntil));
    this.#source = new EventSource(url);
    this.#source.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#source.onerror = () => this.#fail();
    this.#timer = setTimeout(() => this.#fail(), CONNECT_MS);
  }

  close() {
    clearTimeout(this.#timer);
    this.#source?.close();
    this.isOpen = false;
  }

  /** @param {Message} message */
  #hear(message) {
    const isFirst = !this.isOpen;
    if (message.refused) {
      this.#fail();
    } else {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#fail(), SILENCE_MS);
      this.isOpen = true;
      this.#failures = 0;
      this.#heardUntil = Number(message.now);
      this.#lastHeardAt = Date.now();
    }
    this.onMessage(message, isFirst);
  }

  #fail() {
    this.close();
    // At random, so that a restart isn't met by every page at once.
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)] * (0.5 + Math.random());
    this.#timer = setTimeout(() => this.open(), wait);
    this.onLoss();
  }
}
