"""Each claim of the strategy page, against the rules and the solver."""

from collections import Counter
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from games.bots import choose
from games.rules import ALL_TRIOS, PASS, Action, Face, Move, Position, legal_moves, ways
from games.solver import ranked, shot, solved_table, win_chance, winning_faces
from games.solver.distance import distance
from games.study.strategy import EXAMPLES, OPENING, RULES
from tests.people import soup
from tests.study.reading import figure, text


@pytest.fixture
def page(person):
    return soup(person().get("/strategy/"))


def chance_after(position, move):
    after = position.after(move)
    return 1 - win_chance(RULES, after.trio(2), after.trio(1), after.house)


def shown(page, name):
    """The table after the tempting move and after the best, each with its marked faces."""
    position = EXAMPLES[name].position
    for item in page.select(f"#{name} [data-move]"):
        marked = tuple(each["data-face"] for each in item.select(".marked"))
        yield position.after(Move.parse(item["data-move"])), marked


def steps(position, seat=1):
    return distance(RULES, position.trio(seat), position.house)


def for_the_house(own, house):
    return [face for face in Face if PASS in legal_moves(RULES, face, own, house)]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_shows_true_chances_and_the_very_best_move(page, name):
    position, items = EXAMPLES[name].position, page.select(f"#{name} [data-move]")
    legal = {
        str(move): chance_after(position, move) for move in position.moves(EXAMPLES[name].roll)
    }
    tempting, best = (legal[item["data-move"]] for item in items)
    written = [figure(text(item.select_one(".chance")).split()[0]) for item in items]
    assert written == [round(100 * tempting), round(100 * best)]
    assert best == max(legal.values()) > tempting + 0.05


def test_both_moves_leave_one_step_but_the_best_has_more_winning_rolls(page):
    (tempting, few), (best, more) = shown(page, "yours")
    assert steps(tempting) == steps(best) == 1
    assert [few, more] == [winning_faces(RULES, p.trio(1), p.house) for p in (tempting, best)]
    assert len(few) < len(more)


def test_one_move_away_always_wins_with_that_roll_and_wild():
    for own, action in product(ALL_TRIOS, Action):
        for way in ways(RULES, action, own):
            assert {action, Face.WILD} <= set(winning_faces(RULES, own, way.result))


def test_the_best_move_takes_winning_rolls_away_and_gains_none(page):
    (tempting, many), (best, fewer) = shown(page, "theirs")
    assert [many, fewer] == [winning_faces(RULES, p.trio(2), p.house) for p in (tempting, best)]
    assert len(fewer) < len(many)
    assert best.house != EXAMPLES["theirs"].position.house
    assert not winning_faces(RULES, best.trio(1), best.house)


def test_the_better_of_two_equally_far_rows_has_more_rolls_for_the_house(page):
    (tempting, few), (best, more) = shown(page, "house")
    assert steps(tempting) == steps(best)
    assert [list(few), list(more)] == [for_the_house(p.trio(1), p.house) for p in (tempting, best)]
    assert len(few) < len(more)


def test_standing_rows_send_dig_to_the_house_and_stacks_of_three_aim_too():
    for own in ALL_TRIOS:
        faces = for_the_house(own, OPENING.house)
        assert (Face.DIG in faces) == all(column.upright for column in own.columns)
        assert (Face.AIM in faces) == (len(own.columns) == 1)


@cache
def verdicts():
    """In seeded games, for pairs of moves that differ as a habit says: was the habit right?"""
    rng, table, found = Random(1), solved_table(RULES), Counter()
    die = iter(lambda: rng.choice(list(Face)), None)
    for _ in range(120):
        position = Position.opening(RULES, 2)
        while not position.winners:
            roll, seat = position.roll(die)[-1], position.to_move
            options = [position.after(option.move) for option in ranked(table, position, roll)]
            if roll is not Face.WILD and not any(after.winners for after in options):
                for better, worse in combinations(options, 2):
                    found.update(judged(better, worse, seat))
            position = position.after(choose("medium", position, roll, rng))
    return found


def judged(better, worse, seat):
    yours, theirs = (
        shot(RULES, better.trio(s), better.house) - shot(RULES, worse.trio(s), worse.house)
        for s in (seat, 3 - seat)
    )
    hold = len(for_the_house(better.trio(seat), better.house))
    hold -= len(for_the_house(worse.trio(seat), worse.house))
    if yours and not theirs:
        yield "yours", yours > 0
    if theirs and not yours:
        yield "theirs", theirs < 0
    if hold and better.house == worse.house and steps(better, seat) == steps(worse, seat):
        yield "house", hold > 0


@pytest.mark.parametrize(("habit", "least"), [("yours", 0.9), ("theirs", 0.9), ("house", 0.75)])
def test_each_habit_picks_the_better_of_two_moves_in_play(habit, least):
    right, wrong = verdicts()[habit, True], verdicts()[habit, False]
    assert right > 100
    assert right / (right + wrong) > least


def test_each_first_move_is_the_best_and_going_first_is_no_advantage(page):
    items = page.select("#first-moves [data-move]")
    assert [item["data-face"] for item in items] == list(Face)
    for item in items:
        best = max(chance_after(OPENING, move) for move in OPENING.moves(Face(item["data-face"])))
        assert chance_after(OPENING, Move.parse(item["data-move"])) == best
        assert text(item.find("b", recursive=False)) == f"{best:.0%}"
    first = win_chance(RULES, *OPENING.trios, OPENING.house)
    assert first < 0.5
    assert f"wins {first:.0%} of perfect games" in text(page.select_one("#first-moves"))


def test_the_rules_and_the_review_lead_to_it(missed_win):
    red = missed_win.people[0]
    for path in ("/rules/", f"{missed_win.url}review/"):
        assert soup(red.get(path)).select("main a[href='/strategy/']"), path


def test_its_links_for_training_lead_to_puzzles(page, person):
    links = [link["href"] for link in page.select("main a[href^='/puzzles/']")]
    assert len(links) == 4
    assert {person().client.get(link, follow=True).status_code for link in links} == {200}
