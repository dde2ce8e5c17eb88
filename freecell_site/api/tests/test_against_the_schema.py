"""schemathesis makes requests from the OpenAPI document, both valid and not."""

import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from ratings.standings import settle
from sectors.models import Game
from sectors.tests.wins import post

EXAMPLES = 20
# Its in-process client asks for gzip, but doesn't unpack it.
PLAIN = {"Accept-Encoding": "identity"}
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def fill_site(player, rival):
    """Path values that name something, which random ones seldom do."""
    post(player, 1, cells=4)
    record = post(rival, 1, cells=3, moves=85)
    Game.objects.filter(pk=1).update(par_cells=3, par_moves=85)
    settle()
    return {"name": "rival", "deal": 1, "number": 1, "id": record.pk}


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


def test_no_request_crashes_or_gets_an_undescribed_answer(transactional_db, sectors, player, rival):
    real = fill_site(player, rival)
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    operations = [result.ok() for result in schema.get_all_operations()]
    assert operations
    for operation in operations:
        assert 200 in statuses_of(operation, real), operation.label
