"""Pages in German beside the same in English.

    python -m benchmarks.languages

Each figure is a median. The two languages take turns, request by request, on the real site.
"""

import http.client
import json
import statistics
import time

from tests.running_site import RunningSite

ROUNDS = 150
PAGES = (
    *("/", "/play/?deal=617", "/sectors/1/", "/games/1/", "/players/racer1/", "/ratings/"),
    *("/club/", "/events/", "/learn/"),
)
PREPARE = """
import json
from players.models import Player
from ratings.championship.services import update_standings
from sectors.tests.wins import post
from tournaments.tests.club import log_in_many
sessions = log_in_many(60)
for deal, player in enumerate(Player.objects.all(), 1):
    post(player, deal, 4)
update_standings()
print(json.dumps(sessions[:2]))
"""


def milliseconds(connection, path, language, session):
    headers = {"Accept-Language": language, "Cookie": f"sessionid={session}"}
    start = time.perf_counter()
    connection.request("GET", path, headers=headers | {"Accept-Encoding": "gzip"})
    response = connection.getresponse()
    response.read()
    assert (response.status, response.headers["Content-Language"][:2]) == (200, language), path
    return (time.perf_counter() - start) * 1000


def main():
    with RunningSite(roles=["web"], env={"FREECELL_WEB_PROCESSES": "1"}) as site:
        readers = list(zip(("en", "de"), json.loads(site.python(PREPARE)), strict=True))
        connection = http.client.HTTPConnection("127.0.0.1", site.port)
        print(f"{'':18}{'English, ms':>12}{'German, ms':>12}{'ratio':>8}")
        for path in PAGES:
            pairs = [
                [milliseconds(connection, path, *each) for each in readers] for _ in range(ROUNDS)
            ]
            english, german = map(statistics.median, zip(*pairs, strict=True))
            print(f"{path:18}{english:12.2f}{german:12.2f}{german / english:8.2f}")


if __name__ == "__main__":
    main()
