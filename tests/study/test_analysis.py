import html
import re
from dataclasses import replace
from urllib.parse import urlencode, urlsplit

import pytest
from django.http import QueryDict
from hypothesis import given
from hypothesis import strategies as st

from games.rules import ALL_TRIOS, OPENING_HOUSE, TREE, Face, Position, RuleSet, Trio, legal_moves
from games.study import editor
from games.study.analysis import AnalysisForm, address
from games.table.board import Row
from tests.people import HTMX, soup
from tests.study.reading import figure, said, text

pytestmark = pytest.mark.django_db


def rows(page):
    return {row["data-row"]: row["data-trio"] for row in page.select("[data-row]")}


def test_it_opens_on_the_opening(client):
    page = soup(client.get("/analysis/"))
    assert rows(page) == {"house": "<L S M>", "1": "LMS", "2": "LMS"}
    assert text(page.select_one(".standing")) == "Player 1 49.2% Player 2 50.8%"


def test_every_move_is_ranked_and_leads_to_the_position_with_that_chance(client):
    page = soup(client.get("/analysis/", {"rules": "publisher", "roll": "WILD"}))
    links = page.select(".ranking a")
    legal = legal_moves("publisher", "WILD", TREE, OPENING_HOUSE)
    assert sorted(link["data-move"] for link in links) == sorted(map(str, legal))
    chances = [figure(link.b.string) for link in links]
    assert chances == sorted(chances, reverse=True)
    after = soup(client.get(links[-1]["href"]))
    assert text(after.select_one("#prompt")) == "Player 2 to move"
    assert text(after.select_one(".standing")).startswith(f"Player 1 {chances[-1]}%")
    assert page.select(".reason")


def test_the_bars_count_the_chosen_roll(client):
    page = soup(client.get("/analysis/", {"trio": ["S LM", "LMS"], "roll": "DIG"}))
    assert text(page.select_one("[data-row='1'] .chance")).endswith(" 100%")


def press(client, page, button):
    """Send the table's form, as a touch does."""
    fields = [(field["name"], field["value"]) for field in page.select(".offer input")]
    query = urlencode([*fields, (button["name"], button["value"])])
    return soup(client.get(f"/analysis/?{query}", headers=HTMX))


def test_a_move_on_the_table_leads_where_its_line_in_the_ranking_does(client):
    page = soup(client.get("/analysis/", {"roll": "DIG", "to_move": 2}))
    ranking = {link["data-move"]: link["href"] for link in page.select(".ranking a")}
    buttons = page.select("button[name=move]")
    assert {b["value"]: press(client, page, b).section["data-address"] for b in buttons} == ranking


def test_a_position_in_play_shows_its_pieces_and_no_figure(table, member):
    red = member("Red")
    table("TIP", people=[red, member("Blue")], rated="on")
    withheld = red.get("/analysis/?roll=HOP")
    assert withheld.status_code == 403
    assert "%" not in said(withheld)
    assert not soup(withheld).select(".ranking, .reason, .winning-dice")
    page = soup(red.get("/analysis/"))
    assert press(red.client, page, page.select_one("[name=put]")).select(".standing")


def test_touches_alone_reach_every_trio_in_five():
    def touched(trio):
        row = Row("house", trio, "", "middle", "", False)
        values = re.findall(r'value="house ([^"]+)"', editor.controls([row]))
        return {Trio.parse(html.unescape(value)) for value in values}

    following = {trio: touched(trio) for trio in ALL_TRIOS}
    for start in (TREE, OPENING_HOUSE):
        reached = {start}
        for _ in range(5):
            reached |= set().union(*map(following.get, reached))
        assert len(reached) == 204


@pytest.mark.parametrize(
    ("players", "near", "touchable"),
    [(2, "", {"house", "1", "2"}), (4, "", {"house", "2"}), (4, "3", {"house", "3"})],
)
def test_a_touch_changes_one_row_and_nothing_else(client, players, near, touchable):
    query = {"trio": ["LMS"] * players, "to_move": 2, "rules": "publisher", "near": near}
    page = soup(client.get("/analysis/", query))
    buttons = {button["value"].split()[0]: button for button in page.select("[name=put]")}
    assert set(buttons) == touchable
    assert len(page.select(".distant a")) == players + 1 - len(touchable)
    for key, button in buttons.items():
        after = press(client, page, button)
        assert rows(after) == rows(page) | {key: button["value"].split(" ", 1)[1]}
        assert after.section["data-to-move"] == "2"
        assert "rules=publisher" in after.section["data-address"]
        assert after.select_one(".row.near")["data-row"] == page.select_one(".row.near")["data-row"]


@given(
    st.sampled_from(RuleSet),
    st.lists(st.sampled_from(ALL_TRIOS), min_size=3, max_size=5, unique=True),
    st.integers(0, 11),
    st.none() | st.sampled_from(Face),
)
def test_an_address_reads_back_as_its_position(rules, rows, seat, roll):
    house, *trios = rows
    position = Position(rules, house, tuple(trios), seat % len(trios) + 1)
    form = AnalysisForm(QueryDict(urlsplit(address(position, roll)).query))
    assert form.is_valid()
    assert (form.cleaned_data["position"], form.cleaned_data["roll"]) == (position, roll)


def test_an_address_leaves_out_seats_that_have_left():
    position = replace(Position.opening("basic", 3, first=3), departed=frozenset({1}))
    assert address(position) == address(Position.opening("basic", 2, first=2))


@pytest.mark.parametrize("key", ["house", "2"])
def test_any_row_can_be_changed_to_any_trio_by_its_picture(client, key):
    links = soup(client.get("/analysis/", {"change": key, "roll": "AIM"})).select(".gallery a")
    assert len({link["href"] for link in links}) == 204
    page = soup(client.get(links[0]["href"]))
    assert rows(page) == {"house": "<L S M>", "1": "LMS", "2": "LMS", key: "SML"}
    assert page.select_one(".rolls [aria-current]")["id"] == "roll-AIM"


def test_typing_forgives_case_spaces_and_empty_seats(client):
    response = client.get("/analysis/", {"house": " <l  sm", "trio": ["sml", "", "LMS", "L M S"]})
    assert rows(soup(response)) == {"house": "<L SM", "1": "SML", "2": "LMS", "3": "L M S"}
    assert "estimates" in said(response)


def test_a_position_that_is_won_and_a_roll_that_is_void_say_so(client):
    assert "Player 2 wins" in said(client.get("/analysis/", {"house": "LMS", "roll": "TIP"}))
    assert "rolls again" in said(client.get("/analysis/", {"house": "SML", "roll": "DIG"}))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"house": "LLL"}, "“LLL” is not a trio"),
        ({"trio": ["LMS", "\0" * 999]}, "is not a trio"),
        ({"trio": ["LMS"]}, "2 to 4 players"),
        ({"trio": ["LMS"] * 5}, "2 to 4 players"),
        ({"rules": "mine"}, "“basic” or “publisher”"),
        ({"roll": "7"}, "A roll is"),
        ({"to_move": "3"}, "from 1 to 2"),
        ({"to_move": "9" * 5000}, "from 1 to 2"),
        ({"change": "3"}, "no such row"),
        ({"put": "3 LMS"}, "no such row"),
        ({"put": "house"}, "is not a trio"),
        ({"move": "PASS"}, "Choose a roll"),
        ({"move": "PASS", "roll": "TIP"}, "does not allow that move"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause_and_the_typing_is_kept(client, query, cause):
    response = client.get("/analysis/", query)
    assert response.status_code == 422
    assert cause in said(response)
    assert soup(response).select_one("#house")["value"] == query.get("house", "<L S M>")


@pytest.mark.parametrize("typo", [{"house": "LMX"}, {"trio": ["SML", "L MM", "M S L"]}])
def test_a_typo_keeps_the_other_settings_and_what_was_typed(person, typo):
    typed = {"rules": "publisher", "to_move": "3", "roll": "HOP", "house": "S M L"}
    typed |= {"trio": ["SML", "L MS", "M S L"], **typo}
    response = person().client.get("/analysis/", typed)
    assert response.status_code == 422
    page = soup(response)
    fields = page.select("form.notation input")
    kept = {
        name: [f["value"] for f in fields if f["name"] == name and f["value"]] for name in typed
    }
    assert kept == {name: [value] if name != "trio" else value for name, value in typed.items()}
    assert page.select_one("[data-row='3']")["data-trio"] == "M S L"
