// Tells the server the browser's time zone, and corrects each time that was written in another.

import { findAll } from "./dom.js";

const A_YEAR = 365 * 86400;
/** @type {Record<string, Intl.DateTimeFormatOptions>} As in common/templatetags/times.py. */
const STYLES = {
  moment: { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" },
  full: { day: "numeric", month: "long", year: "numeric", hour: "2-digit", minute: "2-digit" },
  clock: { hour: "2-digit", minute: "2-digit" },
};

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
// biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no other way.
document.cookie = `zone=${zone}; path=/; max-age=${A_YEAR}; samesite=lax`;

function showLocalTimes() {
  for (const time of findAll(document, "time[data-zone]")) {
    if (time.dataset.zone === zone) continue;
    time.dataset.zone = zone;
    const moment = new Date(String(time.getAttribute("datetime")));
    const { lang } = document.documentElement;
    const write = (/** @type {string} */ style) =>
      moment.toLocaleString(lang, { ...STYLES[style], timeZoneName: "short" });
    if (time.dataset.style) time.textContent = write(time.dataset.style);
    else time.title = write("full");
  }
}

document.addEventListener("htmx:load", showLocalTimes);
showLocalTimes();
