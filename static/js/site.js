// What every page needs. The token comes from the cookie, so it is still right after a login in
// another tab; a page that posts through htmx must render {% csrf_token %} to set that cookie.
document.addEventListener("htmx:configRequest", (event) => {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  if (token) event.detail.headers["X-CSRFToken"] = token[1];
});

// htmx doesn't swap a refusal, so say it here. Polls try again by themselves.
function complain(event, words) {
  if (event.detail.requestConfig?.verb === "get" || event.target.closest("[data-own-errors]")) return;
  document.querySelector(".toast")?.remove();
  const toast = Object.assign(document.createElement("p"), { className: "toast", textContent: words });
  toast.setAttribute("role", "alert");
  document.querySelector("main").append(toast);
  setTimeout(() => toast.remove(), 8000);
}

document.addEventListener("htmx:responseError", (event) => {
  const { xhr } = event.detail;
  const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  complain(event, plain ? xhr.responseText : `That didn't work (error ${xhr.status}). Please try again.`);
});
document.addEventListener("htmx:sendError", (event) => {
  complain(event, "The site can't be reached. Check your connection and try again.");
});

for (const link of document.querySelectorAll("#menu a")) {
  const inChampionship = /^\/(games|groups)\//.test(location.pathname) && link.pathname === "/sectors/";
  if (inChampionship || location.pathname.startsWith(link.pathname)) link.setAttribute("aria-current", "true");
}

// A page that nobody is looking at doesn't ask for news.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && event.target.id === "live") event.preventDefault();
});
