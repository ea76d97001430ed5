import subprocess
import sys
import time
from functools import partial

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games import play
from games.play import players, progress
from games.social import ratings
from games.social.models.ratings import Rating, RatingChange
from tests.people import NAMES, soup
from tests.races import at_once


def under_way(game):
    """Let everyone move once, without which a game that someone leaves is not rated."""
    game.step(len(game.people))
    return game


@pytest.fixture
def rated(table, member):
    def game(count=2, **fields):
        people = [member(name) for name in NAMES[:count]]
        return under_way(table(players=count, people=people, rated="on", **fields))

    return game


@pytest.fixture
def slow_sums(monkeypatch):
    """Widens the gap between reading ratings and writing them, in which an update could be lost."""
    adjust = ratings.adjust
    monkeypatch.setattr(ratings, "adjust", lambda *given: (time.sleep(0.1), adjust(*given)))


def points():
    return {rating.player.name: rating.points for rating in Rating.objects.all()}


def test_the_winner_gains_what_the_loser_loses_and_both_are_shown(rated):
    red, blue = rated().people
    blue.resign()
    assert points() == {"Red": 1541, "Blue": 1459}
    assert "Your rating: 1541 (+41)" in red.look().text
    assert "Your rating: 1459 (−41)" in blue.look().text


def test_a_game_is_applied_once(rated):
    game = rated()
    game.people[1].resign()
    after = points()
    ratings.rate(game.game)
    game.people[0].post(f"{game.url}rematch/")
    assert points() == after
    assert [rating.games for rating in Rating.objects.all()] == [1, 1]


def test_players_who_share_a_win_gain_alike(rated):
    game = rated(4, rules="publisher")
    game.arrange("WILD", "LMS", "S M L", "L> M> S>", "L> M> S>", "M S L")
    game.mover.move("TIP house L> M> S>", turn=4)
    assert game.game.winning_seats == (2, 3)
    now = points()
    assert now["Blue"] == now["Green"] > 1500 > now["Red"] == now["Violet"]


@given(st.lists(st.booleans(), min_size=2, max_size=4).filter(any))
def test_among_equals_winners_never_fall_and_losers_always_do(won):
    table = [Rating() for _ in won]
    ratings.adjust(table, won)
    for rating, winner in zip(table, won, strict=True):
        assert rating.points >= 1500 if winner else rating.points < 1500


@given(
    st.lists(
        st.tuples(st.floats(0, 3000), st.floats(10, 150), st.booleans()), min_size=2, max_size=4
    ).filter(lambda seats: any(won for _, _, won in seats))
)
@example([(1900, 150, True), (1900, 150, False), (1900, 150, False), (1100, 150, False)])
def test_a_loss_never_raises_a_rating_and_a_win_never_lowers_one(seats):
    table = [Rating(mu=mu, sigma=sigma) for mu, sigma, _ in seats]
    ratings.adjust(table, [won for _, _, won in seats])
    for rating, (before, _, won) in zip(table, seats, strict=True):
        assert rating.mu >= before if won else rating.mu <= before


@pytest.mark.parametrize(
    ("count", "turns", "leavers", "is_rated"),
    [(2, 0, [0], False), (2, 1, [1], False), (2, 1, [0], True), (3, 2, [2, 0], False)],
)
def test_a_game_that_someone_leaves_before_their_first_move_is_not_rated(
    table, member, count, turns, leavers, is_rated
):
    game = table(players=count, people=[member(name) for name in NAMES[:count]], rated="on")
    game.step(turns)
    for leaver in (game.people[index] for index in leavers):
        assert ("rating changes" in leaver.get(f"{game.url}resign/").text) != is_rated
        leaver.resign()
    assert game.game.winners
    assert bool(points()) == is_rated
    assert ("Ratings stay the same" in game.people[0].look().text) != is_rated


def test_running_out_of_time_before_the_first_move_is_not_rated(table, member, wait):
    game = table(people=[member("Red"), member("Blue")], rated="on", clock=60)
    wait(seconds=61)
    assert play.time_out(game.id).winners == "2"
    assert points() == {}


def test_an_upset_is_worth_more_than_an_expected_win():
    def gain(mine, theirs):
        table = [Rating(mu=mine), Rating(mu=theirs)]
        ratings.adjust(table, [True, False])
        return table[0].mu - mine

    assert gain(1400, 1600) > gain(1600, 1400) > 0


def test_a_casual_game_and_one_never_played_change_nothing(table, member):
    red, blue = table(people=[member("Red"), member("Blue")]).people
    blue.resign()
    red.post(f"{red.create(rated='on')}cancel/")
    assert points() == {}


def test_a_game_with_a_bot_or_two_seats_of_one_player_is_not_rated_even_if_so_marked(table, member):
    for name, fields in (("Red", {"bots": ["easy"]}), ("Blue", {"hotseat": "on"})):
        seated = table(people=[member(name)], **fields)
        seated.people[0].resign()
        game = seated.game
        game.rated = True
        assert game.winners
        ratings.rate(game)
    assert points() == {}


def test_deleting_an_account_loses_its_game_and_leaves_no_rating(rated):
    red, blue, green = rated(3).people
    players.erase(green.player)
    blue.resign()
    assert points().keys() == {"Red", "Blue"}
    players.erase(red.player)
    assert points().keys() == {"Blue"}
    assert RatingChange.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_games_that_end_together_all_count(table, member):
    red, blue, green = map(member, NAMES[:3])
    pairs = [(red, blue), (blue, red), (blue, green), (green, red), (red, green), (green, blue)]
    for _ in range(2):  # first with no rating rows yet, then with them
        games = [under_way(table(people=list(pair), rated="on")) for pair in pairs]
        at_once(*(partial(play.resign, game.id, game.people[0].player) for game in games))
    assert [(rating.games, rating.wins) for rating in Rating.objects.all()] == [(8, 4)] * 3
    for rating in Rating.objects.all():
        changes = RatingChange.objects.filter(seat__player=rating.player)
        assert 1500 + sum(change.after - change.before for change in changes) == rating.points


@pytest.mark.django_db(transaction=True)
def test_ratings_lose_no_update_with_no_other_lock_to_lean_on(table, member, slow_sums):
    red, blue = member("Red"), member("Blue")
    under_way(table(people=[red, blue], rated="on")).people[1].resign()
    games = [under_way(table(people=[red, blue])) for _ in range(3)]
    for game in games:
        blue.post(f"{game.url}resign/")

    def rate(public_id):
        with progress.changing(public_id) as game:
            game.rated = True
            ratings.rate(game)

    at_once(*(partial(rate, game.id) for game in games))
    assert Rating.objects.get(player=red.player).wins == 4


@pytest.mark.django_db(transaction=True)
def test_an_account_can_be_deleted_as_its_opponents_finish_a_game(table, member, slow_sums):
    red, blue, green = map(member, NAMES[:3])
    for other in (green, blue):
        under_way(table(people=[red, other], rated="on"))
    between = under_way(table(people=[blue, green], rated="on"))
    at_once(partial(players.erase, red.player), partial(play.resign, between.id, blue.player))
    wins = Rating.objects.values_list("player__name", "games", "wins")
    assert sorted(wins) == [("Blue", 2, 1), ("Green", 2, 2)]


def test_the_leaderboard_puts_provisional_ratings_last_and_omits_closed_accounts(member):
    people = {}
    for name, mu, games in ("new", 1900, 1), ("fair", 1450, 10), ("best", 1700, 30), ("x", 2e3, 99):
        people[name] = member(name)
        Rating.objects.create(player=people[name].player, mu=mu, games=games)
    closed = people["x"].player.user
    closed.is_active = False
    closed.save()
    page = soup(people["fair"].get("/leaderboard/"))
    assert [link.get_text() for link in page.select("tbody a")] == ["best", "fair", "new"]
    assert page.select_one("[aria-current] a")["href"] == "/players/fair/"
    assert people["fair"].get("/leaderboard/?page=2").status_code == 404


def test_the_leaderboards_pages_run_on_from_settled_ratings_into_provisional_ones(member):
    for place in range(7):
        player = member(f"p{place}").player
        Rating.objects.create(
            player=player, mu=1500 - place % 3 * 50 - place, games=12 - place // 3 * 3
        )
    everyone = ratings.leaderboard(0, 99)
    assert [rating.player.name for rating in everyone] == ["p0", "p1", "p2", "p3", "p6", "p4", "p5"]
    for skip in range(9):
        assert ratings.leaderboard(skip, 2) == everyone[skip : skip + 2]


def test_the_site_starts_without_loading_openskill():
    code = (
        "import django, sys; django.setup(); import treehouse_site.urls; "
        "print('openskill' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "False"


def test_the_bars_in_the_answer_to_the_last_act_show_the_new_ratings(table, member):
    red, blue = people = [member("Red"), member("Blue")]
    games = []
    for _ in range(2):
        games.append(under_way(table(people=people, rated="on")))
        answer = soup(blue.post(f"{blue.game_url}resign/", htmx=True))
        for seat, name in enumerate(("Red", "Blue"), 1):
            assert str(points()[name]) in answer.select_one(f'[data-row="{seat}"]').text
        assert f"Your rating: {points()['Blue']}" in answer.select_one("#rating-change").text
    assert "Your rating then:" in red.look(games[0].url).text
