// The Copy button beside a link to share. The page may swap the two in at any time.

document.addEventListener("click", async ({ target: button }) => {
  if (!button.matches("[data-copies]")) return;
  const link = button.previousElementSibling;
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Now press Ctrl+C"; // There is no clipboard without HTTPS.
  }
});

function reveal() {
  for (const button of document.querySelectorAll("[data-copies]")) button.hidden = false;
}
document.addEventListener("htmx:load", reveal);
reveal();
