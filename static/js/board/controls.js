// The buttons, the Move box and the dialogs around the felt.

import { rank } from "./cards.js";
import { post } from "./outbox.js";
import { part } from "./view.js";

/** Returns the keys that do what the controls do. */
export function connectControls(root, table, felt, signal) {
  const listen = (element, type, handler) => element.addEventListener(type, handler, { signal });
  const highlight = part(root, "highlight");
  const box = root.querySelector("[name=move]");
  const actions = { undo: () => table.undo(), redo: () => table.redo(), restart: () => table.rewind(0) };

  function toggleHighlight(value) {
    highlight.value = highlight.value === value ? "" : value;
    table.show();
  }

  listen(part(root, "actions"), "submit", (event) => {
    event.preventDefault();
    actions[event.submitter.value]();
  });
  listen(box.form, "submit", (event) => {
    event.preventDefault();
    if (table.type(box.value)) box.value = "";
    else box.select();
  });
  listen(box, "keydown", (event) => {
    if (event.key === "Escape") felt.element.querySelector(".pile-button[tabindex='0']").focus();
  });
  listen(highlight, "change", () => table.show());

  for (const opener of root.querySelectorAll("[data-opens]")) {
    const dialog = part(root, opener.dataset.opens);
    listen(opener, "click", (event) => {
      event.preventDefault();
      dialog.showModal();
    });
    listen(dialog, "click", (event) => event.target === dialog && dialog.close());
  }

  const form = part(root, "preferences").querySelector("form[method=post]");
  let saving = Promise.resolve();
  listen(form, "change", () => {
    const chosen = new FormData(form);
    table.preferences.autoplay = chosen.has("autoplay");
    felt.element.classList.toggle("four-colour", chosen.has("four_colour"));
    felt.element.dataset.speed = chosen.get("speed");
    part(root, "timer").hidden = !chosen.has("timer");
    document.documentElement.dataset.theme = chosen.get("theme");
    saving = saving.then(async () => {
      const saved = await post(form.action, chosen).then(({ ok }) => ok, () => false);
      part(root, "saved").textContent = saved ? "Saved." : "Not saved: this holds until you leave the page.";
    });
  });

  return {
    u: actions.undo,
    z: actions.undo,
    r: actions.redo,
    y: actions.redo,
    n: () => toggleHighlight("next"),
    s: () => toggleHighlight(table.held ? `${rank(table.heldCards[0])}` : ""),
    t: () => box.focus(),
    "?": () => part(root, "keys").showModal(),
  };
}
