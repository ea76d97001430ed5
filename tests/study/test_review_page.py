import re

import pytest
from django.utils import translation

from games.rules import Trio
from games.solver import win_chance
from games.study.figures import percent, points
from games.study.views import review as review_views
from tests.people import soup
from tests.study.reading import figures, said, text


def review(game, query=""):
    return game.people[0].get(f"{game.url}review/{query}")


def chance_after_the_miss():
    return 1 - win_chance("basic", *map(Trio.parse, ("SML", "<S <M <L", "L> M> S>")))


def test_a_missed_win_comes_first_with_the_better_move_beside_it(missed_win):
    page = soup(review(missed_win))
    assert text(page.main.h2) == "Turning points"
    [moment] = page.select(".moment")
    assert "Red missed a win" in text(moment.h3)
    played, better = (text(caption) for caption in moment.select(".compare figcaption"))
    assert played.startswith(f"Played: {chance_after_the_miss():.0%} The stack falls to the left")
    assert better.startswith("Better: 100% The stack falls to the right")
    assert moment.find("a", string="Try it again")["href"] == f"{missed_win.url}review/1/"


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_figures_on_the_page_add_up_to_the_result(table, players):
    game = table(players=players)
    game.step(3)
    if players == 3:
        game.people[1].resign()
    winners = game.play_out().winning_seats
    page = soup(review(game))
    *terms, result, _accuracy = figures(page.select_one(".balance")).values()
    assert result == [round(100 * (s + 1 in winners) / len(winners)) for s in range(players)]
    assert list(map(sum, zip(*terms, strict=True))) == pytest.approx(result, abs=0.6)
    assert ("estimate" in text(page.main)) == (players > 2)


def test_a_resignation_is_a_term_of_its_own(missed_win):
    rows = figures(soup(review(missed_win)).select_one(".balance"))
    assert rows["Own errors"] == [pytest.approx(100 * chance_after_the_miss() - 100, abs=0.05), 0]
    gained, lost = rows["Leaving the game"]
    assert gained == -lost > 0


def test_the_chart_and_its_text_agree_and_lead_to_the_replay(table):
    game = table()
    game.step(4)
    turns = game.play_out().turn
    page = soup(review(game))
    replay = [f"{game.url}turns/{number}/" for number in range(1, turns + 1)]
    assert [a["href"] for a in page.select("#chances a")] == replay
    assert [a["href"] for a in page.select("#turns th a")] == replay
    outline = page.select_one("#chances polygon.seat-1")["points"].split()
    drawn = [100 - float(point.split(",")[1]) for point in outline[1 : turns + 1]]
    written = [row[2] for row in figures(page.select_one("#turns")).values()]
    assert drawn == pytest.approx(written, abs=0.51)


def test_a_game_in_play_has_no_review_for_anyone(table, person):
    game = table()
    game.step(2)
    for reader in (*game.people, person()):
        for path in ("review/", "review/1/"):
            response = reader.get(game.url + path)
            assert (response.status_code, "%" in said(response)) == (409, False)


def test_a_game_with_no_moves_says_so(person):
    red = person()
    url = red.create()
    red.post(f"{url}cancel/")
    assert "nothing to review" in said(red.get(f"{url}review/"))


def test_a_game_with_no_winner_has_a_review_that_calls_no_bot_perfect(table):
    game = table(players=3, bots=["perfect", "easy"])
    game.people[0].resign()
    told = said(review(game))
    assert "No winner" in told
    assert not re.search("perfect|exact", told, re.IGNORECASE)


def test_a_long_game_is_reviewed_a_stretch_at_a_time(table, monkeypatch):
    monkeypatch.setattr(review_views, "TURNS_A_PAGE", 3)
    game = table()
    game.step(4)
    game.mover.resign()
    first, second = (soup(review(game, f"?page={number}")) for number in (1, 2))
    assert "turns 4 to 5 of 5" in text(second.main)
    assert [text(small) for small in second.select("#turns small")] == ["4", "5"]
    assert figures(second.select_one(".balance"))["Chance at the start"] == pytest.approx(
        figures(first.select_one(".balance"))["At the end"], abs=0.55
    )
    assert review(game, "?page=3").status_code == 404


def test_names_stay_text(table, person):
    game = table(people=[person("<i>%(x)s</i>"), person("</text><u>")])
    game.play_out()
    page = soup(review(game))
    assert [text(name) for name in page.select("#chances .name")] == ["<i>%(x)s</i>", "</text><u>"]
    assert not page.select("u, .moment i, .lead i")


def test_a_decimal_comma_reaches_the_figures_but_not_the_chart(table):
    game = table()
    game.step(2)
    game.mover.resign()
    game.people[0].client.cookies["django_language"] = "pl"
    with translation.override("pl"):
        page = soup(review(game))
    assert text(page.select_one(".balance tbody td")) == "49,2%"
    assert page.select_one("#chances rect")["width"] == "33.33%"


def test_rounding_never_makes_a_certainty_or_a_minus_zero():
    assert [percent(chance) for chance in (0, 0.004, 0.996, 1)] == ["0%", "0.4%", "99.6%", "100%"]
    assert [points(change) for change in (-0.031, -1e-12, 0.031)] == ["−3.1", "0.0", "+3.1"]


@pytest.mark.parametrize("path", ["{}review/", "{}review/1/", "/analysis/"])
def test_pages_wait_for_a_missing_table_and_build_none(missed_win, path, tmp_path, monkeypatch):
    monkeypatch.setenv("TREEHOUSE_DATA_DIR", str(tmp_path))
    response = missed_win.people[0].get(path.format(missed_win.url))
    assert "still working the game out" in said(response)
    assert response["Refresh"] == "3"
    assert list(tmp_path.iterdir()) == []
