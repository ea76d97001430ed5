"""How often the front has a fragment drawn, and for whom."""

import asyncio

from tests.site.test_bridge import GAME, run_apart
from treehouse_site.server.bridge import Bridge
from treehouse_site.server.sharing import Fragments, lane_for_reader


def fetch_twice(cookies, headers_for):
    """Every reader asks, and then all ask again. Return the second answers, and their drawings."""
    drawn, answers = [], []

    def site(environ, start_response):
        drawn.append(environ["HTTP_COOKIE"])
        start_response("200 OK", headers_for(environ["HTTP_COOKIE"], len(drawn) > len(cookies)))
        return [environ["HTTP_COOKIE"].encode()]

    def scope(cookie):
        request = {"method": "GET", "path": f"/games/{GAME}/table/", "query_string": b"version=1"}
        return request | {"http_version": "1.1", "headers": [(b"cookie", cookie.encode())]}

    async def run():
        fragments = Fragments(Bridge(site))
        for _ in range(2):
            answers[:] = await asyncio.gather(*(fragments.fetch(scope(each)) for each in cookies))

    run_apart(run)
    return [answer.messages[1]["body"].decode() for answer in answers], drawn[len(cookies) :]


WATCHERS = [f"guest={number}" for number in range(50)]
SHARED = [("Live-Audience", "watchers")]


def test_fifty_watchers_cost_one_drawing_and_a_player_gets_their_own():
    answers, drawn = fetch_twice(
        [*WATCHERS, "guest=player"], lambda cookie, later: [] if "player" in cookie else SHARED
    )
    assert sorted(drawn) == sorted([answers[0], "guest=player"])
    assert (len(set(answers[:-1])), answers[-1]) == (1, "guest=player")


def test_a_drawing_that_has_turned_personal_is_given_to_nobody_else():
    answers, _ = fetch_twice(WATCHERS, lambda cookie, later: [] if later else SHARED)
    assert answers == WATCHERS


def test_an_answer_that_sets_a_cookie_is_not_shared():
    answers, _ = fetch_twice(WATCHERS, lambda cookie, later: [*SHARED, ("Set-Cookie", "a=b")])
    assert answers == WATCHERS


def test_a_search_of_ones_games_cannot_hold_up_other_pages():
    request = {"method": "GET", "path": "/games/", "headers": []}
    lanes = [lane_for_reader(request | {"query_string": q}) for q in (b"", b"%6Fpponent=a")]
    assert [lane.heavy for lane in lanes] == [False, True]
