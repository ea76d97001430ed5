"""What a reason says is read back from its markup, and checked against a search."""

import re
from functools import cache

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string
from django.utils import translation

from games import reasons
from games.review import review_turn
from games.rules import OPENING_HOUSE, TREE, Face, Move, Position, RuleSet, Trio
from games.solver import chances, solved_table
from games.study.explanation import Explanation
from games.study.figures import percent
from tests.api.programs import Program
from tests.puzzles.solvers import game_with_a_mistake
from tests.test_reasons import searched_distance, searched_faces, seeded_turns

pytestmark = pytest.mark.usefixtures("solved")
NAMES = ("Red", "Blue", "Yellow", "Purple")


@cache
def comparisons(players):
    table = solved_table("publisher")
    turns = (review_turn(table, 1, e) for e in seeded_turns(RuleSet.PUBLISHER, players, 400))
    return [found for turn in turns if (found := reasons.explain(table, turn))]


def one_of_each(players):
    return {comparison.reason: comparison for comparison in comparisons(players)}


def shown(comparison, names=NAMES, **options):
    context = {"explanation": Explanation(comparison, names, **options)}
    return BeautifulSoup(render_to_string("study/_reason.html", context), "html.parser")


@pytest.mark.parametrize("players", [2, 4])
def test_each_sentence_names_the_right_player_and_faces(players):
    for comparison in comparisons(players):
        _position, reason, worse, better = comparison
        text = Explanation(comparison, NAMES).sentence
        if reason in ("their-faces", "your-faces"):
            seat = worse.after.to_move if reason == "their-faces" else worse.mover
            counts = {len(searched_faces(each.after, seat)[1]) for each in (worse, better)}
            assert ("that can be played" in text) == (len(counts) == 2)
            for opening, outlook in ("move played", worse), ("best move", better):
                sentence = re.search(f"After the {opening}[^.]*", text)[0]
                named = tuple(face for face in Face if face.title() in sentence)
                assert named == searched_faces(outlook.after, seat)[0]
                assert [name for name in NAMES if name in sentence] == [NAMES[seat - 1]]
        elif reason == "gave-the-game":
            assert tuple(NAMES.index(n) + 1 for n in NAMES if n in text) == worse.after.winners
        elif reason == "later":
            tables = better.after, worse.after
            ways = [searched_distance(t.rules, t.trio(worse.mover), t.house) for t in tables]
            if ways[0] < ways[1]:
                assert list(map(int, re.findall(r"\d", text))) == ways
            elif "gains most" in text:
                check_telling_roll(text, worse, better)
            else:
                assert "further ahead" in text
    assert any(comparison.telling_roll for comparison in comparisons(players))


def check_telling_roll(text, worse, better):
    def after_reply(outlook, face):
        position = outlook.after
        replies = (chances(outlook.table, position.after(move)) for move in position.moves(face))
        return max(replies, key=lambda each: each[position.to_move - 1])[outlook.mover - 1]

    playable = searched_faces(worse.after, worse.after.to_move)[1]
    worth = {face: (after_reply(better, face), after_reply(worse, face)) for face in playable}
    [named] = [face for face in Face if face.title() in text]
    assert worth[named][0] - worth[named][1] == max(high - low for high, low in worth.values())
    assert re.findall(r"[\d.]+%", text) == list(map(percent, worth[named]))
    assert [name for name in NAMES if name in text] == [NAMES[worse.after.to_move - 1]]


def test_the_marked_faces_are_those_that_win():
    comparison = one_of_each(2)["their-faces"]
    rows = shown(comparison, reader=comparison.position.to_move).select(".reason-moves li")
    assert [row.b.text for row in rows] == ["Your move", "Best move"]
    for row, outlook in zip(rows, (comparison.worse, comparison.better), strict=True):
        marked = tuple(die["data-face"] for die in row.select(".wins"))
        assert marked == searched_faces(outlook.after, outlook.after.to_move)[0]


def test_two_close_moves_are_not_shown_with_the_same_chance():
    table = solved_table("basic")
    position = Position.set_up(RuleSet.BASIC, OPENING_HOUSE, (TREE, Trio.parse("S LM")), 1)
    comparison = reasons.compare(
        table, position, *map(Move.parse, ("SWAP own SML", "SWAP own MLS"))
    )
    worse, better = (label.text for label in shown(comparison).select(".reason-label span"))
    assert re.fullmatch(r"3\d\.\d% to win", worse)
    assert worse < better


def test_a_later_reason_draws_the_next_roll_and_both_ways():
    comparison = one_of_each(2)["later"]
    page = shown(comparison, hint=True)
    assert [th.text for th in page.select("tbody th")] == ["Next best move", "Best move"]
    assert len(page.select("tbody td")) == 12
    ways = [len(way.select(".reason-step")) for way in page.select("dd")]
    assert ways == [len(comparison.worse.way), len(comparison.better.way)]


@pytest.mark.parametrize("language", ["en", "pl"])
def test_names_stay_text_and_estimates_are_called_so(language):
    assert set(one_of_each(4)) == set(reasons.Reason)
    for comparison in one_of_each(4).values():
        with translation.override(language):
            page = shown(comparison, ["<i>{after}%(x)s"] * 4)
            warned = translation.gettext(
                "With three or four players, the chances are estimates,"
                " and so is the choice of the best move."
            )
        assert not page.select("i")
        assert (warned in page.text) == (len(comparison.position.remaining) > 2)
        assert ("≈" in page.select_one(".reason-label").text) == (warned in page.text)


def test_the_review_in_the_api_gives_a_reason_for_a_mistake_and_none_for_leaving(db):
    game = game_with_a_mistake()
    game.people[1].resign()
    turns = Program().get(f"games/{game.id}/review").json()["turns"]
    assert [turn["reason"] for turn in turns] == ["missed-win", None]
