// Behaviour that every page has: the CSRF token, double submits and error toasts.

import { closestToTarget, find, findAll } from "./dom.js";
import { gettext, interpolate } from "./i18n.js";
import "./menus.js";
import "./terms.js";
import "./zone.js";

// The token comes from the cookie, so it is still right after a login in another tab. A page that
// posts through htmx must render {% csrf_token %} to set that cookie.
document.addEventListener("htmx:configRequest", (event) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  if (token) event.detail.headers["X-CSRFToken"] = token[1];
});

// A second click doesn't submit a form again while the first is in flight. The block expires,
// since the page gets no event when a load is stopped or turns out to be a download.
const RESEND_AFTER_MS = 10000;
/** @param {Element} form */
const allowSubmit = (form) => form.removeAttribute("aria-busy");

// On the window, so that it runs after every script that may take the form over.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(allowSubmit, RESEND_AFTER_MS, form);
});
addEventListener("pageshow", () => findAll(document, "form[aria-busy]").forEach(allowSubmit));

// htmx would queue the second click, and send it after the first.
document.addEventListener("htmx:confirm", (event) => {
  const { elt, verb } = event.detail;
  if (verb === "post" && elt.classList.contains("htmx-request")) event.preventDefault();
});

/**
 * htmx doesn't swap an error response, so show it here. A failed poll just tries again.
 * @param {HtmxRequestEvent} event
 * @param {string} text
 */
function showErrorToast(event, text) {
  if (event.detail.requestConfig?.verb === "get") return;
  if (closestToTarget(event, "[data-own-errors]")) return;
  document.querySelector(".toast")?.remove();
  const toast = document.createElement("p");
  Object.assign(toast, { className: "toast", textContent: text });
  toast.setAttribute("role", "alert");
  find(document, "main").append(toast);
  setTimeout(() => toast.remove(), 8000);
}

document.addEventListener("htmx:responseError", (event) => {
  const { xhr } = event.detail;
  const isText = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const fallback = gettext("That didn't work (error %(status)s). Please try again.");
  showErrorToast(event, isText ? xhr.responseText : interpolate(fallback, { status: xhr.status }));
});
document.addEventListener("htmx:sendError", (event) => {
  showErrorToast(event, gettext("The site can't be reached. Check your connection and try again."));
});

if (document.querySelector("[data-live], [data-until]")) import("./live/live.js");
