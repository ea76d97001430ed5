"""A few accounts cannot make a rating between them."""

from importlib import import_module
from pathlib import Path

import pytest
from django.contrib.auth.models import User

from games import migrations, play
from games.club.moderation import results
from games.club.moderation.results import Decision
from games.models import Game
from games.play.contests import Contest
from games.social import ratings
from games.social.models.ratings import Rating, RatingChange
from tests.people import Table
from tests.released import models_before_the_move

pytestmark = pytest.mark.usefixtures("wait")


def beats(winner, *losers, moves=3, **setup):
    """The losers leave after so many moves each. Gives what each player's rating gained."""
    people = [winner, *losers]
    setup = play.Setup(players=len(people), rated=True, **setup)
    game = play.start_between([each.player for each in people], setup)
    Table(game.url, people).step(moves * len(people))
    for each in people:
        each.game_url = game.url
    for loser in losers:
        play.leave_contest(game.public_id, loser.player)
    changes = RatingChange.objects.filter(seat__game=game).order_by("seat__number")
    return [change.after - change.before for change in changes]


def rating(person):
    return Rating.objects.get(player=person.player)


def test_two_accounts_move_each_others_rating_five_times_in_a_day(member, wait):
    red, blue, green = map(member, ("red", "blue", "green"))
    for pair in [(red, blue), (blue, red)] * 2:
        assert beats(*pair)
        wait(hours=1)
    assert beats(red, blue, first_to=3)
    assert beats(blue, red) == []
    assert "have already changed each other’s rating 5 times" in red.look().text
    assert beats(green, red, blue) == []
    assert rating(red).games == 5
    assert beats(red, green)
    wait(hours=20)
    assert beats(red, blue)
    assert beats(red, blue) == []


def test_a_rating_settles_after_ten_games_only_with_three_different_opponents(member, wait):
    red, blue, green, violet = map(member, ("red", "blue", "green", "violet"))
    for other in (blue, green) * 5:
        beats(red, other, moves=1)
    assert (rating(red).games, rating(red).provisional) == (10, True)
    veteran = Rating.objects.create(player=member("veteran").player, mu=1000, games=10)
    assert ratings.leaderboard(0, 2) == [veteran, rating(red)]
    assert "1 more opponent" in red.get("/players/red/").text
    beats(violet, red)
    assert (rating(red).provisional, rating(violet).provisional) == (False, True)
    assert ratings.leaderboard(0, 2) == [rating(red), veteran]
    last = Contest(Game.objects.latest("pk"))
    decision = Decision(User.objects.create_superuser("owner"), "Arranged")
    for act, provisional in (results.void, True), (results.restore, False):
        act(last, decision)
        assert rating(red).provisional == provisional


def test_each_short_win_over_one_account_is_worth_half_the_last_but_leaving_costs_in_full(
    member, wait
):
    red, blue = member("red"), member("blue")

    def gains(loser, **how):
        Rating.objects.update(mu=1500, sigma=150)
        wait(days=1)
        return beats(red, loser, **how)

    assert [gains(blue, moves=1) for _ in range(4)] == [[41, -41], [21, -41], [10, -41], [5, -41]]
    assert "counts for less" in red.look().text
    assert gains(blue, moves=3) == gains(member("green"), moves=1) == [41, -41]
    assert gains(blue, moves=3, first_to=3) == [3, -41]
    wait(days=30)
    assert gains(blue, moves=1) == [41, -41]


def test_a_quick_win_on_the_table_is_not_a_short_one(member, table):
    game = table(people=[member("red"), member("blue")], rated="on")
    game.arrange("TIP", "L> M> S>", "LMS", "LMS")
    game.mover.move("TIP own L> M> S>", 0)
    assert list(RatingChange.objects.values_list("short_win", flat=True)) == [0, 0]


def test_the_upgrade_counts_the_opponents_of_earlier_games(member):
    red, *others = map(member, ("red", "blue", "green", "violet", "amber"))
    for other in (others[0], *others):
        beats(red, other, moves=1)
    beats(*others[:2], moves=1)
    needed = Rating.objects.order_by("pk").values_list("opponents_needed", flat=True)
    assert list(needed.all()) == [0, 1, 1, 2, 2]
    Rating.objects.update(opponents_needed=3)
    [migration] = Path(migrations.__file__).parent.glob("*_fair_ratings_data.py")
    import_module(f"games.migrations.{migration.stem}").count_opponents(
        models_before_the_move(), None
    )
    assert list(needed.all()) == [0, 1, 1, 2, 2]
