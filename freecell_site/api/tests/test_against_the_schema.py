"""schemathesis makes requests from the OpenAPI document, both valid and not."""

import os
from datetime import timedelta

import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from community.services import comments, teams
from community.threads import DealThread
from daily.models import Daily, today
from events.tests import helpers as events
from ratings.championship.services import update_standings
from sectors.models import Game
from sectors.tests.wins import post
from tournaments.tests.club import Club

EXAMPLES = int(os.environ.get("FREECELL_FUZZ_EXAMPLES", "12"))
# Its in-process client asks for gzip, but doesn't unpack it.
PLAIN = {"Accept-Encoding": "identity"}
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def fill_site(player, rival, club):
    """Path values that name something, which random ones seldom do."""
    post(player, 1, cells=4)
    record = post(rival, 1, cells=3, moves=85)
    Game.objects.filter(pk=1).update(par_cells=3, par_moves=85)
    update_standings()
    rival.streak_records.create(columns=8, cells=4, wins=2, best=2)
    frame = club.duel(rival, player)
    ids = {"posts": record.pk, "tournaments": frame.table_id}
    ids |= {"events": events.finished(player, [rival]).pk, "teams": teams.create(player, "Owls").pk}
    comments.write(DealThread(1), player, "Hello.")
    day = Daily.objects.create(day=today() - timedelta(days=1)).day.isoformat()
    real = {"name": "rival", "deal": 1, "number": 1, "variant": "8x4", "kind": "best"}
    return real | {"day": day, "month": f"{today():%Y-%m}"}, ids


def statuses_of(operation, real):
    seen = set()
    cases = st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))

    @settings(max_examples=EXAMPLES)
    @given(cases, st.booleans())
    def call(case, use_real):
        if use_real:
            case.path_parameters = {name: real[name] for name in case.path_parameters}
        seen.add(case.call_and_validate(checks=CHECKS, headers=PLAIN).status_code)

    call()
    return seen


def test_no_request_crashes_or_gets_an_undescribed_answer(
    transactional_db, sectors, player, rival, time_machine
):
    real, ids = fill_site(player, rival, Club(time_machine))
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    operations = [result.ok() for result in schema.get_all_operations()]
    assert operations
    for operation in operations:
        resource = operation.path.split("/")[3]
        assert 200 in statuses_of(operation, real | {"id": ids.get(resource)}), operation.label
