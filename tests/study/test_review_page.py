import pytest
from django.utils import translation

from games.rules import Trio
from games.solver import ranked, solved_table, win_chance, winning_faces
from games.study.figures import percent, points
from games.study.views import review as review_views
from tests.api.programs import Program
from tests.people import HTMX, Shown, soup
from tests.study.reading import figure, said, text


def review(game, query=""):
    return game.people[0].get(f"{game.url}review/{query}")


def chance_after_the_miss():
    return 1 - win_chance("basic", *map(Trio.parse, ("SML", "<S <M <L", "L> M> S>")))


def test_my_mistake_keeps_its_answer_until_i_ask(missed_win):
    page = soup(review(missed_win, "?turn=1"))
    assert text(page.select_one("#prompt")) == "You missed a win"
    assert f"The move played gave {chance_after_the_miss():.1%}" in text(page.main)
    assert "falls to the right" not in text(page.main)
    assert page.select_one("#try")["href"] == f"{missed_win.url}review/1/"

    answer = missed_win.people[0].get(page.select_one(".answer")["href"])
    assert Shown(answer).rows["1"] == "L> M> S>"
    assert soup(answer).select_one(".reason")["data-reason"] == "missed-win"
    played = missed_win.people[0].get(soup(answer).select_one("#show-played")["href"])
    assert Shown(played).rows["1"] == "<S <M <L"
    assert soup(played).select(".reason #show-played[aria-current]")


def test_an_opponents_mistake_comes_with_its_reason(missed_win):
    page = soup(missed_win.people[1].get(f"{missed_win.url}review/?turn=1"))
    assert text(page.select_one("#prompt")) == "Red missed a win"
    assert page.select_one(".reason")["data-reason"] == "missed-win"


def test_a_headline_isolates_only_the_name(missed_win, person):
    """Inside one <bdi>, a right-to-left name would reverse the whole sentence."""
    for query, name in ("", "Red"), ("?turn=1", "Red"):
        page = soup(person().get(f"{missed_win.url}review/{query}"))
        assert [box.text for box in page.select("#prompt bdi")] == [name]


def follow_next_mistake(reader, game):
    """Yields the page of each mistake's answer, and whether it was asked first."""
    page = soup(reader.get(f"{game.url}review/"))
    while link := page.select_one("#next-mistake"):
        page = soup(reader.get(link["href"], htmx=True))
        if asked := bool(page.select("button[name=move]")):
            assert not page.select(".reason")
            page = soup(reader.get(page.select_one(".answer")["href"], htmx=True))
        yield page, asked


@pytest.mark.parametrize("players", [2, 3])
def test_next_mistake_gives_every_reason_and_asks_mine_first(table, players):
    game = table("WILD " * 4, players=players)
    for _ in range(4):
        now = game.game
        options = ranked(solved_table(now.rules), now.position, now.roll)
        game.mover.move(str(options[-1].move), now.turn)
    game.step(6)
    for person in game.people[1:]:
        person.resign()
    turns = Program().get(f"games/{game.id}/review").json()["turns"]
    mistakes = [
        (turn["seat"] == 2, turn["number"], turn["reason"]) for turn in turns if turn["reason"]
    ]
    assert {mine for mine, _, _ in mistakes} == {True, False}

    found = []
    for page, asked in follow_next_mistake(game.people[1], game):
        reason = page.select_one(".reason")
        found.append((asked, int(page.section["data-number"]), reason["data-reason"]))
        assert ("estimates" in text(reason)) == (players > 2)
    assert found == sorted(mistakes, key=lambda mistake: not mistake[0])


def test_a_watcher_is_asked_every_persons_mistakes(missed_win, person):
    assert [asked for _, asked in follow_next_mistake(person(), missed_win)] == [True]


def test_each_step_has_the_table_of_the_replay_and_its_winning_faces(table):
    game = table(players=3)
    game.step(4)
    game.people[1].resign()
    game.step(2)
    game.people[2].resign()
    reader, url = game.people[0], f"{game.url}review/"
    for number in range(game.game.turn + 1):
        step = Shown(reader.get(url, htmx=True))
        assert (step["address"], step["turn"]) == (url, str(number))
        assert step.rows == reader.look(f"{game.url}turns/{number}/").rows
        house = Trio.parse(step.rows["house"])
        for row in step.element.select(".row:not(.middle, .departed, .won)"):
            drawn = tuple(die.b.string.upper() for die in row.select(".bar .die"))
            assert drawn == winning_faces("basic", Trio.parse(row["data-trio"]), house)
        url = (step.element.select_one("#step-on") or {}).get("href")
    assert url is None


@pytest.mark.parametrize(
    ("query", "status"),
    [("turn=3", 404), ("turn=-1", 404), ("turn=x", 404), ("page=2", 404), ("turn=1&show=x", 422)],
)
def test_a_bad_address_is_refused(missed_win, query, status):
    assert review(missed_win, f"?{query}").status_code == status


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_summary_has_the_accuracy_and_luck_that_the_api_gives(table, players):
    game = table(players=players)
    game.step(3 * players)
    game.play_out()
    page, seats = soup(review(game)), Program().get(f"games/{game.id}/review").json()["seats"]
    shown = [figure(text(each).split()[0]) for each in page.select(".accuracy, .luck-figure")]
    given = [n for s in seats for n in (s["accuracy"] or 0, s["own_rolls"] + s["other_rolls"])]
    assert shown == pytest.approx([100 * each for each in given], abs=1)
    assert ("estimate" in text(page.main)) == (players > 2)


def test_the_chart_and_the_list_agree_and_mark_the_turn_on_the_table(table):
    game = table()
    game.step(4)
    turns = game.play_out().turn
    page = soup(review(game, "?turn=3"))
    steps = [f"{game.url}review/?turn={number}" for number in range(1, turns + 1)]
    assert [a["href"] for a in page.select("#chances a")] == steps
    assert [a["href"] for a in page.select("#turns a")] == steps
    assert [a["href"] for a in page.select("[aria-current=step]")] == [steps[2]] * 2
    outline = page.select_one("#chances polygon.seat-1")["points"].split()
    drawn = [100 - float(point.split(",")[1]) for point in outline[1 : turns + 1]]
    written = [figure(text(cell)) for cell in page.select("#turns .number")]
    assert drawn == pytest.approx(written, abs=0.51)
    assert len(page.select("#chances circle")) == len(page.select("#turns .mistake"))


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


def test_a_game_with_no_winner_has_a_review_of_estimates(table):
    game = table(players=3, bots=["perfect", "easy"])
    game.people[0].resign()
    told = said(review(game))
    assert "No winner" in told
    assert "estimates" in told


def test_a_long_game_is_reviewed_a_stretch_at_a_time(table, monkeypatch):
    monkeypatch.setattr(review_views, "TURNS_A_PAGE", 3)
    game = table()
    game.step(4)
    game.mover.resign()
    first, second = (soup(review(game, f"?page={number}")) for number in (1, 2))
    assert "turns 4 to 5 of 5" in text(second.main)
    assert [text(small) for small in second.select("#turns small")] == ["4", "5"]
    assert first.select(".scorecards")
    assert not first.select("#who-played-better")
    assert review(game, "?page=3").status_code == 404
    # A step onto another page has to fetch its chart and list too.
    last = soup(review(game, "?turn=3"))
    assert last.select_one("#step-on")["hx-boost"] == "false"
    assert not last.select_one("#step-back").has_attr("hx-boost")
    assert "turns 4 to 5 of 5" in said(review(game, "?turn=4"))


def test_names_stay_text(table, person):
    game = table(people=[person("<i>%(x)s</i>"), person("</text><u>")])
    game.play_out()
    page = soup(review(game))
    assert [text(name) for name in page.select("#chances .name")] == ["<i>%(x)s</i>", "</text><u>"]
    assert not page.select("u, .tray i")
    for answer, _asked in follow_next_mistake(game.people[0], game):
        assert not answer.select("u, i:not(.log i)")


def test_a_decimal_comma_reaches_the_figures_but_not_the_chart(table):
    game = table()
    game.step(2)
    game.mover.resign()
    game.people[0].client.cookies["django_language"] = "pl"
    with translation.override("pl"):
        page = soup(review(game))
        assert percent(0.492, 1) == "49,2%"
    assert page.select("#chances .turn-number")[1]["x"] == "33.33%"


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


def test_a_step_that_finds_the_table_missing_leads_to_the_page_that_waits(
    db, client, tmp_path, monkeypatch
):
    monkeypatch.setenv("TREEHOUSE_DATA_DIR", str(tmp_path))
    response = client.get("/analysis/?roll=HOP", headers={**HTMX, "HX-Target": "table"})
    assert response["HX-Redirect"] == "/analysis/?roll=HOP"
