// What the lobby and a table's page share: a steady beat, and calling the player to their match.

const title = document.title;

export function onBeat(handler) {
  new Worker(new URL("./metronome.js", import.meta.url)).addEventListener("message", handler);
}

/** Put the words in the tab's title, and say them to a screen reader. No words clears them. */
export function call(words) {
  const mark = document.hidden && Math.floor(Date.now() / 1000) % 2 ? "○" : "●";
  const wanted = words ? `${mark} ${words} · ${title}` : title;
  if (document.title !== wanted) document.title = wanted;
  write(document.getElementById("club-call"), words);
}

export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export const emit = (name) => document.dispatchEvent(new CustomEvent(name));
