"""The end card's sentence is read back, and checked by a search through the game's moves."""

import re
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games import bots
from games.models import Move
from games.rules import Face, Position, RuleSet, Target
from games.table.epilogue import Epilogue
from games.table.scene import ENTRIES_AT_THE_END
from tests.people import NAMES
from tests.test_reasons import searched_faces


def seeded_game(seed):
    """Each turn as (position, roll, move)."""
    rng, turns = Random(seed), []
    position = Position.opening(list(RuleSet)[seed % 2], 2 + seed % 3)
    die = iter(lambda: rng.choice(list(Face)), None)
    while not position.winners:
        roll = position.roll(die)[-1]
        move = bots.choose("medium", position, roll, rng)
        turns.append((position, roll, rng.choice(position.moves(roll)) if seed % 7 == 0 else move))
        position = position.after(turns[-1][2])
    return turns


def stored(number, position, roll, move):
    row = Move(turn=number, seat=position.to_move, rolls=roll, notation=str(move))
    row.stand_at(position)
    return row


def truths(turns, you):
    """Every sentence that would be true, with its kind."""
    before, roll, move = turns[-1]
    mover, winners = before.to_move, before.after(move).winners

    def near(position, seat):
        return searched_faces(position, seat)[0]

    if mover not in winners:
        if move.target is Target.HOUSE:
            yield "The last move changed the House, and that made the match."
        return
    who = "You" if mover == you else NAMES[mover - 1]
    if move.target is Target.HOUSE:
        yield f"{who} won by changing the House{' to match your pyramids' * (mover == you)}."
    else:
        praise = "and found the winning move" if mover == you else "just what was needed"
        yield f"{who} rolled {roll.title()}, {praise}."
    for seat in set(before.remaining) - {mover}:
        name, subject = NAMES[seat - 1], "You were" if seat == you else f"{NAMES[seat - 1]} was"
        if near(before, seat):
            yield f"So close: {subject.lower()} one move from winning too."
            yield f"Just in time: {subject} one move from winning."
        own = [(near(at, seat), face) for at, face, _ in turns if at.to_move == seat]
        if n := sum(bool(faces) and face not in faces for faces, face in own):
            times = "twice" if n == 2 else f"{n} times"
            near_miss = "once just one roll from winning"
            yield f"{subject} {near_miss if n == 1 else f'one roll from winning, {times}'}."
        yours = [(at, at.after(played)) for at, _, played in turns[:-1] if at.to_move == you]
        if any(near(at, seat) and not near(after, seat) for at, after in yours):
            yield f"On the way, you stopped {name} by changing the House."


def test_whatever_it_says_to_any_reader_is_true():
    kinds = set()
    for seed in range(120):
        turns = seeded_game(seed)
        moves = [stored(n, *turn) for n, turn in list(enumerate(turns))[-ENTRIES_AT_THE_END:]]
        opening = turns[0][0]
        for you in (None, *opening.remaining):
            said = strip_tags(Epilogue(opening.rules, moves, NAMES, you).sentence)
            assert said in truths(turns, you), seed
            kinds.add(re.sub("|".join(NAMES), "X", said)[:9])
    assert kinds >= {"So close:", "Just in t", "On the wa", "You were ", "X was onc", "You rolle"}


@pytest.mark.parametrize("setup", [{}, {"players": 4}, {"hotseat": "on"}, {"first_to": 2}])
def test_the_end_card_has_one_main_button_and_asks_for_nothing_more(table, setup):
    game = table(**setup)
    game.play_out()
    with CaptureQueriesContext(connection) as queries:
        card = game.people[0].look().element.select_one(".end")
    assert len(card.select(".primary")) == 1
    assert not card.select("[hx-trigger=load]")
    assert "%" not in card.text
    assert sum('FROM "games_move"' in query["sql"] for query in queries) == 1


def test_a_name_stays_text(table, person):
    game = table("TIP", people=[person("<i>{face}</i>"), person("Blue")])
    game.arrange("TIP", "L> M> S>", "LMS", "SML")
    game.mover.move("TIP own L> M> S>", 0)
    said = game.people[1].look().element.select_one(".detail")
    assert said.text == "<i>{face}</i> rolled Tip, just what was needed."
