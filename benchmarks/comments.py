"""How soon a comment that is sent shows on somebody else's open page, in Chromium.

python -m benchmarks.comments
"""

import json
import statistics
import time

from playwright.sync_api import sync_playwright

from tests.chromium import QUIET, find_chromium
from tests.running_site import WITHOUT_SOLVER, RunningSite

COMMENTS = 30
PAUSE_MS = 530
PREPARE = """
import json
from tournaments.tests.club import log_in_many
print(json.dumps(log_in_many(1)))
"""
WATCH = """() => {
  window.shownAt = [];
  document.addEventListener("htmx:afterSwap", () => shownAt.push(Date.now() / 1000));
}"""


def main():
    env = {"FREECELL_THROTTLES": "off"}
    with RunningSite(roles=WITHOUT_SOLVER, env=env) as site, sync_playwright() as playwright:
        [session], token = json.loads(site.python(PREPARE)), "t" * 32
        cookie = {"Cookie": f"sessionid={session}; csrftoken={token}"}
        page = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET).new_page()
        with page.expect_response("**/live/?*"):
            page.goto(f"{site.url}/games/617/")
        page.evaluate(WATCH)
        delays = []
        for number in range(COMMENTS):
            page.wait_for_timeout(PAUSE_MS)
            form, sent_at = {"text": f"Number {number}.", "csrfmiddlewaretoken": token}, time.time()
            site.visitor().post("/games/617/comments/", form, cookie | {"HX-Request": "true"})
            page.get_by_text(form["text"]).wait_for()
            delays.append(page.evaluate("shownAt.at(-1)") - sent_at)
    print(f"Median {statistics.median(delays):.2f} s, slowest {max(delays):.2f} s")


if __name__ == "__main__":
    main()
