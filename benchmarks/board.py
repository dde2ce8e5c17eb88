"""The play page's weight, how soon it starts and draws a move on a slow network, and a tree's cost.

    .venv/bin/python -m benchmarks.board

It starts the real site and plays deal 2 in Chromium by clicking, with every request delayed.
"""

import statistics
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from benchmarks import first_move, full_tree
from games.tests.browser import Board
from games.tests.solutions import SOLUTION
from tests.chromium import QUIET, find_chromium
from tests.running_site import RunningSite

DELAY_MS = 300
LOCALES = ("en-GB", "de", "es", "fr")
MAX_BYTES = 120_000
GAMES = 3

# For each move: the time in the input handler, and whether the very next frame showed it.
WATCH = """() => {
    const piles = [...document.querySelectorAll('.pile')];
    const heights = () => piles.map(pile => pile.childElementCount).join();
    window.watched = [];
    let began, before;
    addEventListener('pointerup', () => [began, before] = [performance.now(), heights()], true);
    document.addEventListener('board:change', () => {
        const [since, was] = [began, before], scriptMs = performance.now() - since;
        requestAnimationFrame(() => {
            watched.push({scriptMs, frameMs: performance.now() - since, drawn: heights() !== was});
        });
    });
}"""
TRIPS = """performance.getEntriesByType('resource')
    .filter(each => each.initiatorType === 'fetch').map(each => each.duration)"""


def first_load(browser, url, locale="en-GB"):
    """Bytes on the wire, headers included, for each kind of file, with an empty cache."""
    page = browser.new_page(locale=locale)
    devtools = page.context.new_cdp_session(page)
    paths, sizes = {}, {}
    devtools.on(
        "Network.requestWillBeSent", lambda e: paths.update({e["requestId"]: e["request"]["url"]})
    )
    devtools.on(
        "Network.loadingFinished", lambda e: sizes.update({e["requestId"]: e["encodedDataLength"]})
    )
    devtools.send("Network.enable")
    page.goto(url, wait_until="networkidle")
    Board(page)
    page.close()
    weights = Counter()
    for request, size in sizes.items():
        path = urlsplit(paths[request]).path
        weights["htmx" if "htmx" in path else Path(path).suffix[1:] or "html"] += size
    return weights, len(sizes)


def play_slowly(browser, url):
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(url)
    board = Board(page)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    slow = {"offline": False, "latency": DELAY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", slow)
    page.evaluate(WATCH)
    board.play(SOLUTION, "tap")
    expect(board.status).to_contain_text("won", timeout=60_000)
    moves, trips = page.evaluate("watched"), page.evaluate(TRIPS)
    page.close()
    return moves, trips


def spread(values):
    median, high = statistics.median(values), statistics.quantiles(values, n=20)[-1]
    return f"median {median:.1f} ms, 95% within {high:.1f} ms"


def main():
    unthrottled = {"FREECELL_THROTTLES": "off"}
    with RunningSite(roles=["web"], env=unthrottled) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        heaviest = 0
        for path, locale in product(("/play/?deal=40000", "/games/2/play/"), LOCALES):
            weights, requests = first_load(browser, site.url + path, locale)
            heaviest = max(heaviest, weights.total())
            parts = ", ".join(f"{kind} {size / 1000:.1f}" for kind, size in weights.most_common())
            total = f"{weights.total() / 1000:.1f} KB in {requests} requests"
            print(f"{path}, {locale}: {total} ({parts})")
        first_move.measure(browser, site)
        games = [play_slowly(browser, f"{site.url}/play/?deal=2") for _ in range(GAMES)]
        is_tree_quick = full_tree.measure(browser, site, spread)
    moves = [move for game, _ in games for move in game]
    drawn = sum(move["drawn"] for move in moves)
    print(
        f"With {DELAY_MS} ms of delay, {drawn} of {len(moves)} moves were drawn in the next frame"
    )
    print("Handling the input, layout included:", spread([move["scriptMs"] for move in moves]))
    print("From the input to that frame:", spread([move["frameMs"] for move in moves]))
    print("A delivery's round trip:", spread([trip for _, trips in games for trip in trips]))
    return drawn < len(moves) or heaviest > MAX_BYTES or not is_tree_quick


if __name__ == "__main__":
    sys.exit(main())
