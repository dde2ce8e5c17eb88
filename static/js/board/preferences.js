// The Preferences dialog: each change shows on the board at once, and is then saved.

import { find, listener } from "../dom.js";
import { gettext } from "../i18n.js";
import { post } from "./outbox.js";
import { part } from "./view.js";

/** @import { BoardState } from "./state.js" */

// As the `card_table` tag writes them: a switch is a class of the felt, and a choice is its data.
const SWITCHES = ["four_colour", "large_print", "left_handed", "local_indexes", "one_tap"];
const CHOICES = ["speed", "felt", "notation"];

/**
 * @param {HTMLElement} root
 * @param {FormData} chosen
 */
export function showPreferences(root, chosen) {
  const felt = find(root, ".felt");
  for (const name of SWITCHES) felt.classList.toggle(name.replace("_", "-"), chosen.has(name));
  for (const name of CHOICES) felt.dataset[name] = String(chosen.get(name));
  part(root, "timer").hidden = !chosen.has("timer");
  document.documentElement.dataset.theme = String(chosen.get("theme"));
}

/**
 * @param {HTMLElement} root
 * @param {BoardState} state
 * @param {AbortSignal} signal Removes the listeners.
 */
export function connectPreferences(root, state, signal) {
  const listen = listener(signal);
  const form = find(part(root, "preferences"), "form[method=post]", HTMLFormElement);
  const soundSwitch = find(form, "[name=sounds]", HTMLInputElement);
  let saving = Promise.resolve();

  /** @type {typeof import("./sounds.js") | undefined} */
  let sounds;
  // The board plays on in silence if they can't be fetched.
  async function loadSounds() {
    if (soundSwitch.checked) sounds = await import("./sounds.js").catch(() => undefined);
  }
  loadSounds();
  listen(soundSwitch, "change", async () => {
    await loadSounds();
    if (soundSwitch.checked) sounds?.playSample();
  });
  let cardsHome = state.position.cardsHome;
  listen(state, "change", () => {
    const wentHome = state.position.cardsHome - cardsHome;
    cardsHome = state.position.cardsHome;
    if (soundSwitch.checked) sounds?.playChange(wentHome, state.game.current.won);
  });
  listen(state, "redraw", () => {
    cardsHome = state.position.cardsHome;
    if (soundSwitch.checked) sounds?.playRefusal(state.message);
  });

  listen(form, "change", () => {
    const chosen = new FormData(form);
    state.autoplay = chosen.has("autoplay");
    showPreferences(root, chosen);
    saving = saving.then(async () => {
      const response = await post(form.action, chosen).catch(() => null);
      part(root, "saved").textContent = response?.ok
        ? gettext("Saved.")
        : gettext("Not saved: this holds until you leave the page.");
    });
  });
}
