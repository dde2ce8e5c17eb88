"""How long help in a practice game takes, over HTTP, while the solver's worker proves pars.

    .venv/bin/python -m benchmarks.hints

Each question is about another deal, after a few random moves, so none is answered from an earlier
plan. The time runs from sending the question to holding the answer, polling as the page does.
Then a crowd asks all at once about the hard variants, and asks the same again one at a time.
"""

import random
import re
import statistics
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from itertools import chain, count, cycle, repeat

from games.rules.deals import Variant, numbered_deck
from games.rules.position import Position
from tests.running_site import RunningSite, wait_for

TARGET_SECONDS = 2
FIRST_POLL_SECONDS, POLL_SECONDS = 0.1, 0.4
DEALS_EACH = 10
CROWD, CROWDS = 50, 3
# The classic game, and three in which searches are harder.
VARIANTS = (Variant(8, 4), Variant(8, 2), Variant(6, 4), Variant(4, 10))
QUESTIONS = ("hint", "winnable", "back")
HTMX = {"HX-Request": "true"}
PROOFS_UNDER_WAY = (
    "from sectors.models import Proof;"
    "print(Proof.objects.filter(state='open').exclude(started_at=None).count() or '')"
)
OPEN_MORE_SECTORS = (
    "from sectors.services.openings import open_sector;"
    "[open_sector(number, 'general') for number in range(4, 31)]"
)


def keep_the_solver_busy(site):
    site.python(OPEN_MORE_SECTORS)
    wait_for(lambda: site.python(PROOFS_UNDER_WAY), "a proof to start")


def random_moves(deal, variant):
    source, position = random.Random(deal), Position.dealt(numbered_deck(deal), variant)
    for _ in range(source.randrange(1, 13)):
        if legal := list(position.legal_moves()):
            move = source.choice(legal)
            position = position.play(move)
            yield str(move)


def ask(visitor, deal, variant, question, together=None):
    """The seconds that the answer took, and its words."""
    query = f"?deal={deal}&columns={variant.columns}&cells={variant.cells}"
    moves = " ".join(random_moves(deal, variant))
    played = visitor.post(f"/play/{query}", {"moves": moves})
    if played.status != 200:
        sys.exit(f"Playing {moves} on deal {deal} gave status {played.status}.")
    if together:
        together.wait()
    began = time.perf_counter()
    answer = visitor.post(f"/play/help/{query}", {"question": question}, HTMX)
    poll = re.search('hx-get="([^"]+)"', answer.text)
    pauses = chain([FIRST_POLL_SECONDS, POLL_SECONDS - FIRST_POLL_SECONDS], repeat(POLL_SECONDS))
    while poll and answer.status in (200, 204) and "data-moves" not in answer.text:
        time.sleep(next(pauses))
        answer = visitor.get(poll[1], HTMX)
    if answer.status != 200:
        sys.exit(f"Asking about deal {deal} gave status {answer.status}.")
    return time.perf_counter() - began, unescape(answer.text)


def kind_of(words):
    if "isn't answering" in words:
        return "unanswered"
    return "don't know" if "found no win" in words else "decided"


def crowd(site, deals):
    """The seconds of each answer, and how many differ from the answer that it gets alone."""
    variants = cycle(VARIANTS[1:])
    questions = [(next(deals), next(variants), QUESTIONS[n // 3 % 3]) for n in range(CROWD)]
    together = threading.Barrier(CROWD)

    def as_a_guest(question, together=None):
        guest = site.visitor()
        guest.get("/play/?deal=50000")
        return ask(guest, *question, together)

    with ThreadPoolExecutor(CROWD) as pool:
        asked = list(pool.map(as_a_guest, questions, [together] * CROWD))
    alone = [as_a_guest(question)[1] for question in questions]
    return asked, sum(words != same for (_, words), same in zip(asked, alone, strict=True))


def report(name, asked, remark=""):
    """Print a row, and say whether it meets the target."""
    times = [seconds for seconds, _ in asked]
    kinds = Counter(kind_of(words) for _, words in asked)
    tally = ", ".join(f"{number} {kind}" for kind, number in kinds.most_common())
    print(
        f"{name}\t{len(asked)}\t{statistics.median(times):.2f}\t{max(times):.2f}\t{tally}{remark}"
    )
    return max(times) <= TARGET_SECONDS and not kinds["unanswered"]


def main():
    deals, met = count(70_001), True
    with RunningSite() as site:
        visitor = site.visitor().sign_up("asker")
        keep_the_solver_busy(site)
        print("variant\tquestions\tmedian s\tworst s\tanswers")
        for variant in VARIANTS:
            asked = [ask(visitor, next(deals), variant, each) for each in QUESTIONS * DEALS_EACH]
            met &= report(variant, asked)
        for _ in range(CROWDS):
            asked, differing = crowd(site, deals)
            met &= report("a crowd", asked, f"; {differing} differ alone") and not differing
        wait_for(lambda: site.python(PROOFS_UNDER_WAY), "a proof still under way", seconds=30)
    print(f"The target of {TARGET_SECONDS} s is {'met' if met else 'missed'}.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
