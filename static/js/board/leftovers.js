// On every page: send the moves that an earlier visit couldn't, so that a win is never lost.

import { addresses, forget, isStale, kept, send } from "./outbox.js";

async function sendLeftovers() {
  const onThisPage = document.querySelector("[data-board]")?.dataset.movesUrl;
  for (const url of addresses()) {
    const delivery = kept(url);
    if (!delivery || url === onThisPage) continue;
    const { answer, trouble } = await send(url, delivery);
    if (answer || trouble === "gone" || isStale(delivery)) forget(url, delivery);
  }
}

addEventListener("online", sendLeftovers);
sendLeftovers();
