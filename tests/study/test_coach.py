import re
from random import Random
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from games.models import Game
from games.review import Entry, review_turn
from games.rules import Face, Position
from games.solver import ranked, solved_table
from games.study.coach import Comment
from tests.people import soup
from tests.study.reading import text
from tests.test_reasons import searched_faces

COACHING = ".coach, .winning-dice, link[href*=coach], script[src*=coach]"


def switch(person, game, on="on"):
    return person.post(f"{game.url}coach/", on=on)


@pytest.fixture
def coached(table):
    """Red, with the coach on, can win with this roll. The computer is far from the House."""
    game = table("TIP", bots=["easy"])
    game.arrange("TIP", "L> M> S>", "LMS", "<S L <M")
    assert switch(game.people[0], game)["Location"] == game.url
    return game


def test_the_switch_turns_it_on_for_later_games_too_and_off_again(table):
    game = table(bots=["easy"])
    [red] = game.people
    page = soup(red.get(game.url))
    assert not page.select(COACHING)
    switch(red, game, page.select_one("#coach-switch[aria-pressed=false]")["value"])
    page = soup(red.get(red.create(bots="perfect")))
    assert page.select(".coach")
    switch(red, game, page.select_one("#coach-switch[aria-pressed=true]")["value"])
    assert not soup(red.get(game.url)).select(COACHING)


def test_each_bar_has_the_faces_that_win(table):
    game = table(players=3, bots=["easy", "easy"])
    game.arrange("HOP", "L> M> S>", "LMS", "L> M S>", "<S L <M")
    switch(game.people[0], game)
    page, position = soup(game.people[0].get(game.url)), game.game.position
    drawn = [
        tuple(die.b.string.upper() for die in page.select(f"[data-row='{seat}'] .bar .die"))
        for seat in (1, 2, 3)
    ]
    assert drawn == [searched_faces(position, seat)[0] for seat in (1, 2, 3)]
    assert drawn == [("TIP", "WILD"), ("TIP", "AIM", "WILD"), ()]


def test_a_mistake_gets_its_reason_with_the_answer_and_after_a_reload(coached):
    [red] = coached.people
    for response in red.move("TIP own <S <M <L", 0, htmx=True), red.get(coached.url):
        comment = soup(response).select_one(".coach")
        assert comment.summary["data-grade"] == "mistake"
        assert "The best move would have matched the House" in text(comment.summary)
        assert comment.select_one(".reason")["data-reason"] == "missed-win"


@pytest.mark.parametrize("players", [2, 4])
def test_every_move_of_a_game_gets_the_grade_that_the_solver_gives_it(table, players):
    game = table(players=players, bots=["easy"] * (players - 1))
    [red] = game.people
    switch(red, game)
    for choice in (0, -1, 0, 1, -1, 0):
        if (now := game.game).finished:
            break
        options = ranked(solved_table(now.rules), now.position, Face(now.roll))
        move, after = options[choice % len(options)]
        best, worst = options[0].chances[0], options[-1].chances[0]
        loss = best - after[0]
        expected = "mistake" if loss >= 0.03 else "good" if loss > 1e-8 else "best"
        comment = soup(red.move(str(move), now.turn, htmx=True)).select_one(".coach")
        if game.game.finished:
            assert comment is None
            break
        assert not re.search(r"%|\d\.\d", text(comment))
        said = comment.select_one("[data-grade]")["data-grade"]
        assert said == (expected if best - worst > 1e-8 else "forced")
        assert ("estimate" in text(comment)) == (players > 2) or said == "forced"


def comments(players, count):
    """Seat 1's random moves, each with the table after the others' best replies."""
    rng, solver = Random(1), solved_table("publisher")
    die = iter(lambda: rng.choice(list(Face)), None)
    position = opening = Position.opening("publisher", players)
    for _ in range(count):
        position = opening if position.winners else position
        roll = position.roll(die)[-1]
        move = rng.choice(position.moves(roll))
        turn = review_turn(solver, 1, Entry(position, 1, roll, move))
        position = left = position.after(move)
        while position.to_move != 1 and not position.winners:
            position = position.after(ranked(solver, position, position.roll(die)[-1])[0].move)
        scene = SimpleNamespace(names=["Red", *["Computer"] * 3], position=position)
        yield Comment(solver, scene, turn), left, position


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.search
def test_nothing_that_it_says_is_untrue_of_the_table_after_the_replies(players):
    met = set()
    for comment, left, now in comments(players, 300):
        if not comment.explanation or left.winners:
            continue
        html = render_to_string("study/coach/_comment.html", {"comment": comment})
        page, changed = BeautifulSoup(html, "html.parser"), left.house != now.house
        met.add((comment.explanation.reason, changed))
        assert not re.search(r"\b(wins|could win|matches|leaves|gains|stays|may)\b", text(page))
        assert bool(page.select(".former-house")) == changed
        own = re.search(r"After your move, you [^.]*", text(page.summary))
        if own and not now.winners:
            named = tuple(face for face in Face if face.title() in own[0])
            assert named == searched_faces(now, 1)[0]
    assert met >= {(why, changed) for why in ("your-faces", "later") for changed in (True, False)}


@pytest.mark.parametrize("setup", [{}, {"players": 3, "bots": ["easy"]}, {"hotseat": "on"}])
def test_there_is_none_with_another_person_even_when_switched_on(coached, table, person, setup):
    [red] = coached.people
    game = table(people=[red] if setup.get("hotseat") else [red, person("Blue")], **setup)
    game.arrange("HOP", "L> M> S>", *["LMS"] * game.game.players)
    assert not soup(red.get(game.url)).select(f"{COACHING}, #coach-switch")
    assert switch(red, game).status_code == 403


@pytest.mark.parametrize("field", ["plain", "rated", "in_tournament"])
def test_there_is_none_in_a_plain_game(coached, field):
    Game.objects.update(**{field: True})
    [red] = coached.people
    assert not soup(red.get(coached.url)).select(f"{COACHING}, #coach-switch, [href$='hint/']")
    assert switch(red, coached).status_code == red.get(f"{coached.url}hint/").status_code == 403


def test_there_is_none_for_a_watcher_a_replay_or_a_seat_that_is_still_free(coached, person):
    [red], watcher = coached.people, person("Blue")
    watcher.client.cookies["coach"] = "1"
    assert switch(watcher, coached).status_code == 403
    pages = (
        watcher.get(coached.url),
        red.get(f"{coached.url}turns/0/"),
        red.get(red.create(players=3, bots="easy")),
    )
    assert [soup(page).select(COACHING) for page in pages] == [[], [], []]


def test_it_costs_one_query_and_only_while_it_is_on(coached):
    [red] = coached.people
    red.move("TIP own <S <M <L", 0)
    counts = []
    for on in ("on", "off"):
        switch(red, coached, on)
        with CaptureQueriesContext(connection) as queries:
            red.get(coached.url)
        counts.append(len(queries))
    assert counts[0] == counts[1] + 1


def test_the_table_does_not_wait_for_the_solver(coached, tmp_path, monkeypatch):
    monkeypatch.setenv("TREEHOUSE_DATA_DIR", str(tmp_path))
    page = soup(coached.people[0].move("TIP own <S <M <L", 0, htmx=True))
    assert page.select("#table")
    assert not page.select("[data-grade]")
