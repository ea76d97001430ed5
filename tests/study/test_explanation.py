"""What a reason says is read back from its markup, and checked against a search."""

import re
from dataclasses import replace
from functools import cache

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string
from django.utils import translation

from games import reasons
from games.review import review_turn
from games.rules import OPENING_HOUSE, TREE, Action, Face, Move, Position, RuleSet, Trio
from games.rules import ways as ways_of
from games.solver import chances, solved_table
from games.study.edges import Kind, edge
from games.study.explanation import Explanation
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
            check_edge(comparison, text)


def check_edge(comparison, text):
    """The sentence names moves or rolls, which a search confirms, and each line can be played."""
    _position, _reason, worse, better = comparison
    kind, lines, faces, face = edge(comparison)
    mover, rival, tables = worse.mover, worse.after.to_move, (better.after, worse.after)
    named = tuple(each for each in Face if each.title() in text)
    if kind in (Kind.SHORTER_WAY, Kind.THEIR_LONGER_WAY):
        seat, sign = (mover, -1) if kind is Kind.SHORTER_WAY else (rival, 1)
        ways = [searched_distance(t.rules, t.trio(seat), t.house) for t in tables]
        assert list(map(int, re.findall(r"\d", text))) == ways
        assert sign * (ways[0] - ways[1]) > 0
    elif face:
        roller = mover if kind is Kind.YOUR_ROLL else rival
        high, low = (after_reply(better.table, t, roller, face)[mover - 1] for t in tables)
        assert (named, high > low) == ((face,), True)
    elif kind is not Kind.THE_WAY:
        counted = [counted_faces(kind, replace(t, to_move=mover)) for t in tables]
        assert counted == [named, faces[0]]
        assert len(counted[0]) > len(counted[1])
    assert named or re.search(r"\d move", text)
    for outlook, line in zip((worse, better), lines, strict=True):
        at = outlook.after
        rows = {"house": at.house, **{str(seat): at.trio(seat) for seat in at.remaining}}
        for step in line:
            actions = Action if step.face is Face.WILD else [Action(step.face)]
            assert step.trio in [
                w.result for a in actions for w in ways_of(at.rules, a, rows[step.row])
            ]
            rows[step.row] = step.trio
        assert list(rows.values()).count(rows["house"]) > 1


def after_reply(table, position, roller, face):
    turn = replace(position, to_move=roller)
    replies = (chances(table, turn.after(move)) for move in turn.moves(face))
    return max(replies, key=lambda each: each[roller - 1])


def counted_faces(kind, turn):
    def away(at):
        return searched_distance(at.rules, at.trio(turn.to_move), at.house)

    def counts(move):
        if kind is Kind.ROLLS_FOR_THE_HOUSE:
            return move.target == "house"
        return away(turn.after(move)) < away(turn)

    return tuple(face for face in Face if any(map(counts, turn.moves(face))))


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
    assert "%" not in shown(comparison).text


def test_a_later_reason_draws_both_lines_in_pieces():
    comparison = one_of_each(2)["later"]
    page = shown(comparison, hint=True)
    assert [label.text for label in page.select("dt")] == ["Next best move", "Best move"]
    drawn = [len(line.select(".thumb svg")) for line in page.select("dd")]
    assert drawn == list(map(len, edge(comparison).lines))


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
        label = page.select_one(".reason-label").text
        assert ("≈" in label) == (warned in page.text and "%" in label)


def test_the_review_in_the_api_gives_a_reason_for_a_mistake_and_none_for_leaving(db):
    game = game_with_a_mistake()
    game.people[1].resign()
    turns = Program().get(f"games/{game.id}/review").json()["turns"]
    assert [turn["reason"] for turn in turns] == ["missed-win", None]
