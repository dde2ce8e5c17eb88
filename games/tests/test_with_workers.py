"""The real queue and the real workers."""

import re

from tests.running_site import RunningSite, wait_for

HTMX = {"HX-Request": "true"}
POOLED = (
    "from games.models import PooledDeal;"
    "print(PooledDeal.objects.filter(columns=8, cells=4).count())"
)


def test_the_workers_answer_a_hint_make_a_review_fill_the_pool_and_report_to_healthz():
    roles = ("web", "hints", "solver", "beat")
    env = {"FREECELL_POOL_SIZE_CLASSIC": "3", "FREECELL_PUZZLE_STOCK": "0"}
    with RunningSite(roles=roles, env=env) as site:
        visitor = site.visitor()
        visitor.get("/play/?deal=50001")

        def hint():
            # A worker that is still compiling may miss a question, so ask until one is answered.
            answer = visitor.post("/play/help/?deal=50001", {"question": "hint"}, HTMX).text
            if poll := re.search('hx-get="([^"]+)"', answer):
                answer = wait_for(lambda: visitor.get(poll[1], HTMX).text, "an answer")
            return re.search('data-hint="([^"]+)"', answer)

        assert wait_for(hint, "a hint")[1] == "3h"  # The uncovered ace.
        visitor.post("/play/moves/?deal=50001", {"move": "1a"})
        review = visitor.post("/reviews/new/?deal=50001", {}).url.removeprefix(site.url)
        wait_for(lambda: "best win found" in visitor.get(review).text, "a review")
        wait_for(lambda: site.python(POOLED) == "3", "the pool to fill")

        def both_sent_heartbeats():
            return None not in visitor.get("/healthz").json()["silent_seconds"].values()

        wait_for(both_sent_heartbeats, "their heartbeats")
