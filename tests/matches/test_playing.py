"""The rules of a match, in `games.play`."""

import hashlib
from datetime import timedelta
from itertools import pairwise
from unittest import mock

import pytest
from django.contrib.auth.models import User

from games import play, signals
from games.models import Ended, Game, Match, Player
from games.play import matches, players, progress, rematch, turns
from games.play.contests import Contest
from games.play.timing import READING_TIME
from games.refusals import BadField, Conflict, NoSeat, NotInPlay
from games.social.models.ratings import Rating, RatingChange
from tests.matches.playing import Series

pytestmark = pytest.mark.django_db


@pytest.fixture
def ended():
    """The contests for which the signal has been sent."""
    heard = []

    def listen(contest, **kwargs):
        heard.append(contest)

    signals.contest_finished.connect(listen)
    yield heard
    signals.contest_finished.disconnect(listen)


def test_games_follow_each_other_until_a_seat_has_enough_wins(ended):
    series = Series(clock=60, rules="publisher", public="on")
    series.won_by(1, 2, 2, 1)
    game = series.game
    assert (game.status, game.number, game.match.wins) == ("playing", 5, (2, 2))
    assert (game.clock, game.rules, game.public) == (60, "publisher", True)
    assert [(s.number, s.player_id, s.name, s.nonce) for s in game.seats] == [
        (s.number, s.player_id, s.name, s.nonce) for s in series.first.game.seats
    ]
    assert not ended

    series.won_by(2)
    [contest] = ended
    assert (contest.winners, contest.scores, contest.finished) == ((2,), (2, 3), True)
    assert (contest.first_game, contest.present_game) == (series.first.game, game)
    assert Game.objects.count() == len(contest.games) == 5


def test_a_single_game_is_a_contest_too(table, ended, django_assert_num_queries):
    game = table().play_out()
    [contest] = ended
    with django_assert_num_queries(0):
        assert (contest.match, contest.winners) == (None, game.winning_seats)
        assert contest.first_game == contest.present_game == game
        assert not contest.no_shows


def test_a_failure_in_starting_the_next_game_undoes_the_end_of_the_last():
    series = Series()
    with mock.patch.object(progress, "start", side_effect=OSError), pytest.raises(OSError):  # noqa: PT011
        series.won_by(1)
    assert (Game.objects.get().status, series.match.wins) == ("playing", (0, 0))


def test_each_revealed_secret_is_the_next_commitment_even_in_the_longest_match():
    series = Series(players=3)
    series.won_by(1, 2, 3, 1, 2, 3, 1)
    games = Contest(series.game).games
    assert len({game.secret for game in games}) == 7
    for earlier, later in pairwise(games):
        assert earlier.secret == hashlib.sha256(bytes.fromhex(later.secret)).hexdigest()
        assert earlier.secret == later.commitment


def test_running_out_of_time_loses_the_match_whatever_the_score(ended):
    series = Series(clock=30)
    series.all_move()
    series.won_by(1, 2)
    late = series.run_out_of_time()
    [contest] = ended
    assert (contest.winners, contest.departed) == ((3 - late,), (late,))
    assert not contest.no_shows


@pytest.mark.parametrize("first_to", [1, 3])
def test_whoever_runs_out_of_time_without_ever_moving_is_a_no_show(ended, first_to):
    pair = [Player.objects.create(name=name) for name in ("Ann", "Bob")]
    game = play.start_between(pair, play.Setup(first_to=first_to, clock=30, in_tournament=True))
    Game.objects.update(deadline=game.created_at)
    play.time_out(game.public_id)
    [contest] = ended
    assert (contest.no_shows, contest.winners) == ({game.to_move}, (3 - game.to_move,))
    with pytest.raises(Conflict, match="no rematch"):
        rematch.rematch(game.public_id, pair[0])


def test_leaving_by_an_earlier_games_id_leaves_the_game_in_play():
    series = Series()
    series.won_by(1, 1)
    game = play.leave_contest(series.first.id, series.player(1))
    assert (game.number, series.match.wins, series.match.winning_seats) == (3, (2, 1), (2,))
    with pytest.raises(NotInPlay, match="match is over"):
        play.leave_contest(series.first.id, series.player(2))
    with pytest.raises(NoSeat):
        play.leave_contest(series.first.id, None)


def test_with_three_players_the_game_in_play_is_finished_and_the_best_score_left_wins():
    series = Series(players=3)
    series.won_by(1, 1, 2, 2)
    play.leave_contest(series.first.id, series.player(1))
    assert (series.match.status, series.game.status) == ("playing", "playing")
    with pytest.raises(NotInPlay, match="already left"):
        play.leave_contest(series.first.id, series.player(1))
    series.won_by(3)
    assert (series.match.wins, series.match.winning_seats) == ((2, 2, 1), (2,))
    assert [seat.contest_result for seat in series.game.seats] == ["lost", "won", "lost"]


def test_someone_who_has_resigned_the_game_can_still_leave_the_match():
    series = Series(players=3)
    play.resign(series.first.id, series.player(1))
    play.leave_contest(series.first.id, series.player(1))
    assert series.first.history() == ["RESIGN"]
    series.won_by(2)
    assert series.match.winning_seats == (2,)


@pytest.mark.parametrize("leave", [play.resign, play.leave_contest])
def test_bots_do_not_play_on_by_themselves(leave):
    series = Series(players=4, bots=["easy"] * 3)
    game = leave(series.table.id, series.player(1))
    assert (series.game, game.ended, series.match.finished) == (game, Ended.DESERTED, True)
    assert series.match.winning_seats == ()


def test_a_bot_that_wins_before_anyone_has_moved_is_counted_and_the_match_goes_on():
    series = Series(bots=["easy"], first_to=4)
    real = progress.let_bots_move

    def wins_games_two_and_three(game):
        if game.number in (2, 3):
            progress.finish(game, winners=(2,))
        real(game)

    with mock.patch.object(progress, "let_bots_move", wins_games_two_and_three):
        series.won_by(2)
    assert (series.match.wins, series.game.number, series.game.to_move) == ((0, 3), 4, 1)


def test_no_clock_runs_while_the_result_is_read():
    series = Series(clock=30)
    clock = timedelta(seconds=30)
    assert series.game.deadline == series.game.started_at + clock
    series.won_by(1)
    for _ in range(2):  # A quick first move does not take that time from the other player.
        assert series.game.deadline == series.first.game.finished_at + READING_TIME + clock
        series.table.step()
    Game.objects.update(created_at=series.game.created_at - 2 * READING_TIME)
    series.table.step()
    assert series.game.deadline == series.game.changed_at + clock


def test_a_cancelled_match_ends_with_no_winner(person, ended):
    creator = person()
    creator.post(f"{creator.create(first_to=3)}cancel/")
    assert (Match.objects.get().status, ended[0].winners) == ("finished", ())


@pytest.mark.parametrize("first_to", [0, 16, -1])
def test_a_match_is_to_at_most_fifteen(first_to):
    with pytest.raises(BadField, match="1 to 15"):
        play.Setup(first_to=first_to).check()


def test_a_rated_match_changes_ratings_once_and_by_its_own_result(member):
    series = Series(people=[member(name) for name in ("ann", "bob", "cy")], players=3, rated="on")
    series.all_move()
    series.won_by(2, 2)
    assert not Rating.objects.exists()
    play.leave_contest(series.first.id, series.player(1))
    series.won_by(3)
    ratings = Rating.objects.order_by("player__name")
    assert [(r.games, r.wins, r.mu > 1500) for r in ratings] == [
        (1, 0, False),
        (1, 1, True),
        (1, 0, False),
    ]
    assert {change.seat.game for change in RatingChange.objects.all()} == {series.game}


@pytest.mark.parametrize("moved", [False, True])
def test_leaving_is_free_only_before_the_first_move_of_the_whole_match(member, moved):
    series = Series(people=[member("ann"), member("bob")], rated="on")
    if moved:
        series.all_move()
    series.won_by(2)
    play.leave_contest(series.first.id, series.player(1))
    assert Rating.objects.exists() == moved


def test_a_guest_who_signs_up_plays_on_as_the_account(member):
    series, account = Series(), member("ann").player
    series.won_by(1)
    players.merge(series.player(1), account)
    series.won_by(1)
    assert (series.player(1), str(series.game.seat(1))) == (account, "ann")
    assert series.match.wins == (2, 0)


@pytest.mark.parametrize("how", ["deleted", "suspended"])
def test_a_closed_account_leaves_the_match(member, how):
    series = Series(people=[member("ann"), member("bob")])
    series.won_by(1, 1)
    if how == "deleted":
        players.erase(series.player(1))
    else:
        User.objects.filter(username="ann").update(is_active=False)
        [held_up] = turns.held_up_by_suspended()
        turns.resign_suspended(held_up)
    assert series.match.winning_seats == (2,)
    assert not Game.objects.exclude(status="finished").exists()


def test_a_rematch_is_a_new_match_and_the_running_score_counts_matches():
    series = Series(first_to=2)
    series.won_by(1)
    for game_id in (series.first.id, series.table.id):
        with pytest.raises(Conflict):
            rematch.rematch(game_id, series.player(1))
    series.won_by(2, 1)
    offer = rematch.rematch(series.first.id, series.player(1))
    again = rematch.rematch(series.table.id, series.player(2))
    assert again == offer
    assert (again.first_to, again.number, again.match.wins) == (2, 1, (0, 0))
    assert again.match != series.match
    last = play.leave_contest(
        play.resign(again.public_id, series.player(1)).public_id, offer.creator
    )
    assert rematch.sequel(last).standing.wins == {1: 1, 2: 1}


def test_every_setting_of_a_game_is_carried_through_its_match():
    settings = set(play.Setup.__dataclass_fields__) & {field.name for field in Game._meta.fields}
    assert settings - set(matches.SHARED_FIELDS) == {"rematch_of"}
