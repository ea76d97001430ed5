"""The score without the dice, and the story of a match."""

from importlib import import_module
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest
from django.apps import apps
from django.utils.html import strip_tags

from benchmarks.skill import play as play_bots
from games.bots import Level
from games.matches import odds, story
from games.review import review
from games.rules import RuleSet
from games.scoring import Score
from games.solver import solved_table
from games.study import figures, performances
from games.study.models import Performance
from games.study.stored import review_of
from games.study.verdict import Scorecard, verdict
from tests.api.programs import Program
from tests.matches.playing import Series
from tests.people import soup

pytestmark = pytest.mark.usefixtures("solved")


@pytest.mark.parametrize("seed", range(20))
def test_skill_is_the_result_without_the_luck_and_a_perfect_player_is_never_behind(seed):
    entries, last = play_bots(RuleSet.BASIC, (Level.PERFECT, Level.EASY), Random(seed))
    found = review(solved_table("basic"), entries[0].position, entries)
    balance, result = found.balance(1), (1 in last.winners) / len(last.winners)
    assert found.skill(1) == pytest.approx(result - balance.luck - (balance.opening - 0.5))
    assert found.skill(1) + found.skill(2) == pytest.approx(1)
    assert found.skill(1) >= 0.5 - 1e-6


@pytest.mark.parametrize("fields", [{}, {"hotseat": "on"}, {"bots": ["easy"]}])
def test_a_matchs_skill_is_the_mean_of_what_the_reviews_give(db, fields):
    series = Series(**fields)
    series.table.step()
    series.won_by(2)
    series.play_out()

    def by_review(game_id):
        seat = Program().get(f"games/{game_id}/review").json()["seats"][0]
        return 0.5 + seat["own_moves"] + seat["other_moves"] + seat["leaving"]

    mean = fmean(map(by_review, series.match.game_public_ids))
    for _worked_out_then_stored in range(2):
        skill = Program().get(f"matches/{series.id}").json()["skill"]
        assert skill == pytest.approx([mean, 1 - mean])
        performances.work_out_due()


def test_nobody_played_better_in_a_match_that_was_given_up_at_once(db):
    series = Series(first_to=2)
    series.won_by(1, 1)
    assert not soup(series.people[0].get(series.url)).select(".scorecards")


def test_the_fragments_have_their_pages_figures_and_without_htmx_lead_there(db):
    series = Series(first_to=2)
    red = series.people[0]
    assert red.get(f"{series.first.url}summary/", htmx=True).status_code == 409
    series.play_out()
    game = series.first.url
    for part, page in (f"{game}summary/", f"{game}review/"), (f"{series.url}skill/", series.url):
        [cards] = soup(red.get(part, htmx=True)).select(".scorecards")
        assert cards == soup(red.get(page)).select_one(".scorecards")
        assert red.get(part)["Location"] == page


def test_three_players_have_no_skill_figure(db):
    series = Series(players=3, first_to=2)
    series.won_by(1, 1)
    assert Program().get(f"matches/{series.id}").json()["skill"] is None
    assert not soup(series.people[0].get(series.url)).select(".scorecards")


def test_rows_from_before_skill_was_stored_are_filled_in(table):
    table().play_out()
    performances.work_out_due()
    before = list(Performance.objects.order_by("pk").values())
    assert sum(row["skill"] for row in before) == pytest.approx(1)
    Performance.objects.update(skill=None)
    import_module("games.study.migrations.0002_queue_missing_skill").queue(apps, None)
    performances.work_out_due()
    assert list(Performance.objects.order_by("pk").values()) == before


@pytest.mark.parametrize(
    ("accuracies", "winners", "you", "sentence"),
    [
        ((0.8, 0.6), [2], 1, "You lost, but you played better."),
        ((0.8, 0.6), [2], 2, "Red played better."),
        ((0.8, 0.6), [1], 1, "You won, and you played better."),
        ((0.8, 0.6), [], 1, "You played better."),
        ((0.804, 0.796), [1], 2, "You played equally well."),
        ((0.998, 1), [1], None, "Blue played better."),
        ((0.5, 0.5), [1], None, "Both played equally well."),
        ((0.8, None), [1], 1, ""),
    ],
)
def test_the_verdict_follows_the_accuracies_as_shown(table, accuracies, winners, you, sentence):
    cards = [Scorecard(*each, 0) for each in zip(table().game.seats, accuracies, strict=True)]
    assert strip_tags(verdict(cards, winners, you)) == sentence


@pytest.mark.parametrize("fields", [{}, {"bots": ["easy"]}])
def test_a_matchs_page_adds_up_the_accuracy_and_luck_of_its_games(db, fields):
    series = Series(first_to=2, **fields)
    games = series.play_out().games.all()
    found = [review_of(solved_table("basic"), g, g.moves_between(0, g.turn)) for g in games]
    expected = []
    for seat in (1, 2):
        balances, stake = [r.balance(seat) for r in found], sum(r.stake(seat) for r in found)
        expected.append(figures.accuracy(1 + sum(b.own_moves for b in balances) / stake))
        expected.append(figures.luck(sum(b.luck for b in balances)))
    for _worked_out_then_stored in range(2):
        page = soup(series.people[0].get(series.url))
        assert [each.text for each in page.select(".accuracy, .luck-figure")] == expected
        performances.work_out_due()


@pytest.mark.parametrize(
    ("wins", "expected"),
    [
        ((0, 0), (1 / 2, 1 / 2)),
        ((2, 1), (3 / 4, 1 / 4)),
        ((2, 0), (7 / 8, 1 / 8)),
        ((2, 1, 1), (17 / 27, 5 / 27, 5 / 27)),
    ],
)
def test_the_odds_between_games_are_those_of_the_problem_of_points(wins, expected):
    assert odds.between_games(Score(wins), 3) == pytest.approx(expected)


@pytest.mark.parametrize("players", [2, 4])
def test_the_story_runs_from_even_chances_to_the_result_without_a_gap(db, players):
    series = Series(players=players, first_to=2)
    series.table.step(story.MAX_POINTS_A_GAME + 5)
    match = series.play_out()
    told = list(story.chapters(solved_table("basic"), match, match.games.order_by("number")))
    assert told[0].course[0] == pytest.approx([1 / players] * players)
    assert [seat for seat, share in enumerate(told[-1].course[-1], 1) if share] == list(
        match.winning_seats
    )
    for earlier, later in pairwise(told):
        assert earlier.course[-1] == later.course[0]
    for _game, course in told:
        assert len(course) <= story.MAX_POINTS_A_GAME + 2
        assert [sum(shares) for shares in course] == pytest.approx([1] * len(course))
    assert len(soup(series.people[0].get(series.url)).select("#story polygon")) == players


def test_the_story_tells_nothing_of_the_game_in_play(db):
    series = Series()
    series.table.play_out()
    before = soup(series.people[0].get(series.url)).select_one("#story")
    series.table.step(3)
    assert before
    assert soup(series.people[0].get(series.url)).select_one("#story") == before
