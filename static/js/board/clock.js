// The time spent on a game, counted as the server counts it: from the first move, with a long
// pause between two moves cut short.

export class Clock {
  #timer = 0;

  constructor(element, { spent, idle, pause }) {
    Object.assign(this, { element, spent, pause });
    this.since = idle === null ? null : Date.now() - idle;
    this.#tick();
  }

  get #total() {
    return this.spent + (this.since === null ? 0 : Math.min(Date.now() - this.since, this.pause));
  }

  moved() {
    [this.spent, this.since] = [this.#total, Date.now()];
    this.#tick();
  }

  stop() {
    [this.spent, this.since] = [this.#total, null];
    this.#tick();
  }

  #tick() {
    const seconds = Math.floor(this.#total / 1000);
    this.element.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clearTimeout(this.#timer);
    if (this.since !== null) this.#timer = setTimeout(() => this.#tick(), 1000 - (this.#total % 1000));
  }
}
