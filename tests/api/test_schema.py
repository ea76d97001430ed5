"""Schemathesis makes up calls from the OpenAPI document, and checks each answer against it."""

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from games.accounts.models import Mailbox
from games.api.root import api
from games.models import Circle
from games.rules import ALL_TRIOS
from games.web.models.claims import Claim
from games.web.models.tokens import ApiToken
from tests.matches.playing import Series
from tests.puzzles.solvers import ROUTE_ID
from tests.tournaments.events import SWISS, Event

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
# Every POST accepts this, and ignores what it does not know.
GOOD_BODY = {"name": "Red", "players": 2, "rules": "basic", "move": "TIP own L> M> S>", "turn": 0}
GOOD_BODY |= {"moves": []}
CALLS = [
    (method.upper(), path)
    for path, methods in api.get_openapi_schema(path_prefix="/api/v1/")["paths"].items()
    for method in methods
]


@pytest.fixture
def schema(transactional_db):
    return schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())


def test_the_document_is_valid_openapi(schema):
    schema.validate()


@pytest.mark.parametrize(("method", "path"), CALLS)
@pytest.mark.search
def test_no_call_gives_a_500_or_an_answer_outside_the_schema(
    schema, table, person, solved, method, path
):
    red, blue = person(), person("Blue")
    playing, finished = table("TIP", people=[red, blue]), table(people=[red, blue])
    finished.play_out()
    real_ids = [playing.id, finished.id, *(each.create().split("/")[2] for each in (red, blue))]
    token = ApiToken.objects.issue(red.player)
    # Its WSGI client asks for gzip, but cannot read it.
    headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"}
    operation, trios = schema[path][method], st.sampled_from([trio.text for trio in ALL_TRIOS])
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]
    statuses = set()
    if "tournament" in path:
        night = Event(1, people=[red])
        night.act("share", entrant=1)
    if path.endswith("/remind"):
        playing.step()
        Mailbox.objects.create(player=blue.player, address="blue@example.org")
    good_body = GOOD_BODY
    if "claim" in path:
        person().post(f"{playing.url}claim/", seat=2 if path.endswith("/answer") else 1)
        claim = Claim.objects.get()
        good_body = {"code": claim.code, "allow": True}
    if "match" in path:
        series = Series(people=[red, blue])

    @settings(max_examples=40, phases=[Phase.generate])
    @given(st.one_of(modes), st.sampled_from([*real_ids, None]), st.data())
    def check(case, game_id, data):
        # Chance alone would never name a real game, a legal move or a trio.
        if game_id and "game_id" in (case.path_parameters or {}):
            case.path_parameters["game_id"] = game_id
        if game_id and "puzzle_id" in (case.path_parameters or {}):
            case.path_parameters["puzzle_id"] = ROUTE_ID
        if game_id == playing.id and "match_id" in (case.path_parameters or {}):
            case.path_parameters["match_id"] = series.id
        if game_id and "circle_id" in (case.path_parameters or {}):
            case.path_parameters["circle_id"] = Circle.objects.get().public_id
        if game_id and "claim_id" in (case.path_parameters or {}):
            case.path_parameters["claim_id"] = claim.public_id
        if game_id and "tournament_id" in (case.path_parameters or {}):
            case.path_parameters["tournament_id"] = night.id
        if game_id and path.endswith("/tournaments") and 200 not in statuses:
            case.body, case.media_type = SWISS, "application/json"
        elif game_id == playing.id and method == "POST" and 200 not in statuses:
            case.body, case.media_type = good_body, "application/json"
        if game_id and path.endswith("/analysis") and case.query:
            case.query |= {"house": data.draw(trios), "trios": [data.draw(trios) for _ in "12"]}
        statuses.add(case.call_and_validate(headers=headers, checks=CHECKS).status_code)

    check()
    assert 200 in statuses
