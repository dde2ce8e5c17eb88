// The button beside a link to share.

for (const button of document.querySelectorAll("[data-copies]")) {
  const link = button.previousElementSibling;
  button.hidden = false;
  link.addEventListener("focus", () => link.select());
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(link.value);
      button.textContent = "Copied";
    } catch {
      link.focus(); // There is no clipboard without HTTPS, so leave the link ready to copy.
    }
  });
}
