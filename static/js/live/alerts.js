// Gets a player's attention. An element's `data-alert` goes in the tab's title and is said to a
// screen reader. If it arrives with a `data-notification`, which names it, the browser shows it too.

import { find, findAll, setText } from "../dom.js";
import { onTick } from "./ticker.js";

const pageTitle = document.title;
const speech = Object.assign(document.createElement("p"), { className: "visually-hidden" });
speech.setAttribute("aria-live", "assertive");
find(document, "main").append(speech);

const permission = () => globalThis.Notification?.permission;
const alerting = () => findAll(document, "[data-alert]:not([data-alert=''])");
// What was there when the page loaded is no news.
const notified = new Set(alerting().map(({ dataset }) => dataset.notification));

/** @type {(title: string, tag: string) => Promise<void>} */
async function notify(title, tag) {
  try {
    const notification = new Notification(title, { tag });
    notification.onclick = () => {
      focus();
      notification.close();
    };
  } catch {
    // On Android only a service worker can show one.
    await (await navigator.serviceWorker?.getRegistration())?.showNotification(title, { tag });
  }
}

function showAlert() {
  const { alert = "", notification } = alerting()[0]?.dataset ?? {};
  const marker = document.hidden && Math.floor(Date.now() / 1000) % 2 ? "○" : "●";
  const title = alert ? `${marker} ${alert} · ${pageTitle}` : pageTitle;
  if (document.title !== title) document.title = title;
  setText(speech, alert);
  if (alert) onTick(showAlert);
  if (!notification || notified.has(notification)) return;
  notified.add(notification);
  if (permission() === "granted") notify(alert, notification);
}

for (const offer of findAll(document, "[data-allow-notifications]")) {
  offer.hidden = permission() !== "default";
  find(offer, "button").addEventListener("click", async () => {
    offer.hidden = (await Notification.requestPermission()) !== "default";
  });
}

document.addEventListener("htmx:load", showAlert);
document.addEventListener("live:alert", showAlert);
showAlert();
