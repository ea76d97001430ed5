"""`/live`: fragments pushed to open pages, and drawn once for all the watchers."""

import gzip
import re
from base64 import b64decode
from contextlib import ExitStack, contextmanager

import pytest

from games.changes import Change
from tests.site.browsers import Browser, Match, Table
from treehouse_site.server.streams import Follow, _without_drawing


@contextmanager
def following(browser, game, page="", version="", reader=""):
    """Yield each event as its name and what it carries. The first is the table as it is."""
    query = {"follow": f"{game.split('/')[2]} {game}table/ {version} {reader}", "page": page}
    with browser.http.stream("GET", f"{browser.url}/live", params=query, timeout=20) as stream:
        yield read_events(stream.raise_for_status().iter_lines())


def read_events(lines):
    for line in lines:
        if line.startswith("event: "):
            yield line.removeprefix("event: "), next(lines)
        elif line.startswith("data: "):
            *_, encoding, content = line.split(" ")
            assert encoding == "gzip"
            yield "fragment", gzip.decompress(b64decode(content)).decode()


def test_the_opponent_is_sent_their_own_table_and_the_mover_is_spared_theirs(server):
    match = Match.start(server.url)
    mover, table = match.mover()
    (other,) = set(match.browsers) - {mover}
    with following(mover, match.path, "mine") as mine, following(other, match.path) as theirs:
        assert Table.on(next(mine)[1]).moves == table.moves
        assert Table.on(next(theirs)[1]).moves == []
        mover.http.headers["Live-Page"] = "mine"
        mover.move(match.path, table.moves[0], 0)
        assert next(mine)[0] == "yours"
        assert Table.on(next(theirs)[1]) == other.table(match.path)


def test_a_table_that_is_drawn_with_the_move_goes_only_to_the_page_with_its_key(server):
    match = Match.start(server.url)
    mover, table = match.mover()
    (other,) = set(match.browsers) - {mover}
    with ExitStack() as pages:

        def stream_of(browser):
            page = browser.get(match.path).text
            reader = re.search(r'data-follow="\S+ \S+ (\w*)"', page)[1] or "0" * 32
            version = re.search(r'data-version="(\d+)"', page)[1]
            return pages.enter_context(following(browser, match.path, "", version, reader))

        streams = [stream_of(each) for each in (other, mover, Browser(server.url))]
        mover.move(match.path, table.moves[0], 0)
        theirs, mine, watched = (Table.on(next(stream)[1]) for stream in streams)
    assert (theirs, mine) == (other.table(match.path), mover.table(match.path))
    assert (watched.you, watched.moves, watched.turn) == ("", [], 1)


def test_watchers_share_a_drawing_but_never_a_players_or_another_languages(server):
    match = Match.start(server.url)
    known = Browser(server.url, "Zelda")
    known.create()
    polish = Browser(server.url, Accept_Language="pl")
    readers = [*match.browsers, known, polish, Browser(server.url), Browser(server.url)]
    with ExitStack() as pages:
        streams = [pages.enter_context(following(each, match.path)) for each in readers]
        for stream in streams:
            next(stream)
        match.move()
        *players, for_known, in_polish, one, other = (next(stream)[1] for stream in streams)
    assert [Table.on(each).you for each in players] == ["1", "2"]
    assert {Table.on(each).you for each in (for_known, in_polish, one)} == {""}
    assert Table.on(one).turn == 1
    assert one == other != in_polish
    assert not re.search("csrf|Zelda", for_known + one)


def test_a_move_between_drawing_the_page_and_connecting_is_sent(server):
    match = Match.start(server.url)
    reader = match.browsers[0]
    version = re.search(r'data-version="(\d+)"', reader.get(match.path).text)[1]
    match.move()
    with following(reader, match.path, version=version) as events:
        assert Table.on(next(events)[1]) == reader.table(match.path)


def test_a_fragment_that_is_not_there_is_never_sent(server):
    query = {"follow": f"x /games/{'A' * 16}/table/ "}
    with Browser(server.url).http.stream("GET", f"{server.url}/live", params=query) as stream:
        assert next(read_events(stream.iter_lines())) == ("failed", "data: 0")


def test_a_fragment_that_is_named_four_times_is_sent_once_for_each_change(server):
    match = Match.start(server.url)
    topics = ["other", *[match.path.split("/")[2]] * 3]
    query = {"follow": [f"{topic} {match.path}table/ " for topic in topics]}
    with match.browsers[0].http.stream("GET", f"{server.url}/live", params=query) as stream:
        events = read_events(stream.iter_lines())
        assert Table.on(next(events)[1]).turn == 0
        match.move()
        assert Table.on(next(events)[1]).turn == 1


@pytest.mark.parametrize(
    "query",
    [
        "",
        "follow=x",
        "follow=x+//elsewhere%0a+1",
        "follow=x+/analysis/+1",
        "follow=x+/me/+1",
        "follow=x+/games/+1",
        "follow=x+/nowhere/+1",
        "follow=x+/invitations/+1&" * 5,
        "&".join(f"follow=x+/games/{letter * 16}/table/+1" for letter in "AB"),
        "%ff",
    ],
)
def test_a_bad_request_to_follow_is_refused(server, query):
    assert Browser(server.url).get(f"/live?{query}").status_code == 400


def test_a_chat_line_patches_a_table_that_is_up_to_date_and_a_move_then_redraws_it(server):
    match = Match.start(server.url)
    red, blue = match.browsers
    with following(blue, match.path) as events:
        version = int(re.search(r'data-version="(\d+)"', next(events)[1])[1])
        red.post(f"{match.path}chat/", text="Hello")
        assert next(events) == ("patch", f"data: 0 {version + 1} chat=1")
        match.move()
        assert Table.on(next(events)[1]).turn == 1


def test_a_page_that_has_missed_a_version_is_redrawn_and_not_patched():
    chat = Change("game", 8, patch="chat=1")
    assert Change.parse(str(chat)) == chat
    events = [_without_drawing(Follow(0, {"game"}, "/", version), chat, "") for version in "67"]
    assert events == ["", "patch"]
