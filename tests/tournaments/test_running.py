"""A tournament runs by itself."""

import threading
from collections import Counter
from datetime import timedelta
from itertools import combinations, count

import pytest
from django.db import connection
from django.utils import timezone

from games import dice, play
from games.models import Game
from games.models.blocks import Block
from games.models.heartbeat import Heartbeat
from games.play import players, suspension, vacations
from games.play.audit import audit
from games.play.setup import DAY
from games.tournaments import arrivals, entering, jobs, organising, rounds, seating
from games.tournaments.draws import Field
from games.tournaments.models import Attendance, Ending, Outcome, Pairing
from games.tournaments.refusals import EntriesClosed
from games.worker.heartbeat import HeartbeatKeeper
from tests.people import Table
from tests.races import at_once
from tests.tournaments.events import Event, account

LEAGUE = {"system": "round-robin", "clock": DAY}


def meetings(event):
    return Counter(frozenset(each.numbers) for each in event.state.pairings if not each.is_bye)


def everyone_once(numbers):
    return Counter(map(frozenset, combinations(numbers, 2)))


def test_a_swiss_of_five_runs_to_its_end(event, wait):
    night = event(5, first_to=2).start().play_out(wait)
    tournament = night.tournament
    assert (tournament.round, tournament.ending, tournament.due_at) == (3, Ending.COMPLETE, None)
    assert set(meetings(night).values()) == {1}
    assert len({each.numbers[0] for each in night.state.pairings if each.is_bye}) == 3
    assert sum(night.points.values()) == 9
    places = dict(tournament.entrants.values_list("number", "place"))
    assert places == {each.entrant: each.rank for each in night.state.standings}
    assert [fault for _, fault in audit() if fault] == []


@pytest.mark.parametrize("size", [5, 6])
def test_five_or_six_entrants_get_every_round(event, wait, size):
    for _ in range(4):
        night = event(size, rounds=5).start().play_out(wait)
        assert (night.tournament.round, night.tournament.ending) == (5, Ending.COMPLETE)


def test_the_next_round_waits_for_the_last_result_and_then_for_the_break(event, wait):
    night = event(4, pause=20).start()
    first, second = night.pairings()
    night.lose(first.numbers[0])
    wait(seconds=25)
    assert night.work().tournament.next_round_at is None
    night.lose(second.numbers[0])
    night.work()
    wait(seconds=19)
    assert night.work().tournament.round == 1
    wait(seconds=1)
    winners = {first.numbers[1], second.numbers[1]}
    assert set(night.work().pairings(2)[0].numbers) == winners


def test_when_no_round_is_possible_it_ends_and_says_why(event, wait):
    assert event(2).start().play_out(wait).tournament.ending == Ending.NO_ROUND
    deserted = event(2).start()
    entering.withdraw(deserted.id, deserted.player(1))
    assert not deserted.game(deserted.pairing_of(1)).finished
    assert deserted.play_out(wait).tournament.ending == Ending.TOO_FEW


def test_a_set_start_needs_two_entrants_and_else_waits_for_the_organiser(event, wait):
    at = timezone.now() + timedelta(hours=1)
    full, empty = event(2, starts_at=at), event(1, starts_at=at)
    wait(minutes=59)
    assert full.work().tournament.waiting
    wait(minutes=1)
    assert full.work().tournament.round == 1
    assert (empty.tournament.waiting, empty.tournament.due_at) == (True, None)
    assert empty.tournament.rulings.get().act == "not-started"


def test_a_latecomer_gets_half_a_point_and_not_the_bye_until_half_the_rounds_have_begun(event):
    night = event(8, rounds=5).start().play_round()
    night.enter()
    assert night.points[9] == 0.5
    for pairing in night.pairings():  # The upsets leave nobody with less than the latecomer.
        night.lose(min(pairing.numbers))
    assert not night.work().pairing_of(9).is_bye
    with pytest.raises(EntriesClosed):
        night.enter()


def test_sitting_out_misses_one_round_and_withdrawing_all_until_they_come_back(event):
    night = event(8, rounds=4).start()
    entering.sit_out(night.id, night.player(1), 2)
    entering.withdraw(night.id, night.player(2))
    assert night.play_round().paired() == {3, 4, 5, 6, 7, 8}
    assert night.play_round().paired() == {1, 3, 4, 5, 6, 7, 8}
    assert not night.pairing_of(1).is_bye
    points = night.points[2]
    entering.join(night.id, night.player(2))
    assert night.points[2] == points
    assert night.play_round().paired() == set(range(1, 9))


def test_one_persons_break_does_not_end_it_for_all(event, wait):
    league = event(3, system="round-robin", clock=600).start().play_round()
    (waiting,) = next(each for each in league.pairings() if each.is_bye).numbers
    entering.sit_out(league.id, league.player(waiting), 3)
    assert league.play_round().tournament.round == 2
    wait(seconds=600)
    assert waiting in league.work().paired(3)


def test_a_no_show_loses_on_the_clock_and_sits_out_until_they_are_back(event, wait):
    night = event(6, first_to=2).start()
    missed, *others = night.pairings()
    absent = missed.numbers[night.game(missed).to_move - 1]
    for pairing in others:
        night.lose(pairing.numbers[0])
    wait(seconds=31)
    night.work()
    assert night.pairings(1)[0].outcome == Outcome.NO_SHOW
    assert (night.points[absent], night.entrant(absent).presence) == (0, Attendance.AWAY)
    assert absent not in night.paired(2)
    entering.join(night.id, night.player(absent))
    assert absent in night.play_round().paired(3)


def test_someone_who_came_but_ran_out_of_time_plays_on(event, wait):
    night = event(2).start()
    Table(night.game(night.pairing_of(1)).url, []).step(2)
    wait(seconds=31)
    assert night.work().pairing_of(1).outcome == Outcome.PLAYED
    assert {each.presence for each in night.state.entrants.values()} == {Attendance.PLAYING}


def test_a_blocked_pair_is_kept_apart_while_it_can_be_and_then_has_no_chat(event):
    night = event(4)
    Block.objects.create(blocker=night.player(2), blocked=night.player(1))
    night.start().play_round().play_round()
    assert sorted(night.pairing_of(1).numbers) == [1, 2]
    closed = Game.objects.filter(in_tournament=True, chat_closed=True)
    assert [game.public_id for game in closed] == [night.pairing_of(1).game_id]


def test_skill_breaks_a_tie_before_the_podium_is_shown(event, wait, monkeypatch):
    monkeypatch.setattr(dice, "new_secret", lambda: bytes(32))
    monkeypatch.setattr(dice, "new_nonce", map(str, count()).__next__)
    night = event(4, rounds=1).start()
    for seed, pairing in enumerate(night.pairings()):
        Table(night.game(pairing).url, []).play_out(seed)
    rounds.step(night.id, timezone.now())
    rounds.step(night.id, timezone.now())
    assert night.tournament.playing
    first, second, *_ = night.play_out(wait).state.standings
    assert (first.tie.broken_by, second.rank) == ("skill", 2)
    seat = Game.objects.find(night.pairing_of(first.entrant).game_id).seats_of(
        night.player(first.entrant)
    )[0]
    assert first.skill == round(seat.performance.skill, 3) > second.skill


def test_a_league_meets_everyone_once_also_with_a_latecomer(event, wait):
    league = event(4, **LEAGUE).start()
    assert league.tournament.rounds == 3
    league.enter()
    assert league.points[5] == 0
    league.play_out(wait)
    assert meetings(league) == everyone_once(range(1, 6))
    assert league.points == {1: 4, 2: 3, 3: 2, 4: 1, 5: 0}
    assert league.tournament.ending == Ending.COMPLETE


def test_a_league_can_have_all_its_pairings_at_once(event, wait):
    league = event(5, all_at_once=True, **LEAGUE).start()
    assert meetings(league) == everyone_once(range(1, 6))
    assert Game.objects.filter(in_tournament=True, status="playing").count() == 10
    assert not league.tournament.takes_entries
    assert league.play_out(wait).tournament.ending == Ending.COMPLETE


def test_a_vacation_holds_a_league_up_only_until_its_deadline(event, wait):
    league = event(4, deadline=3 * DAY, **LEAGUE).start()
    held, other = league.pairings()
    game = league.game(held)
    away = held.numbers[game.to_move - 1]
    vacations.begin(league.player(away), 30)
    arrivals.note_at(game, league.player(held.opponent_of(away).number))
    league.lose(other.numbers[0])
    wait(days=2, hours=23)
    assert league.work().tournament.round == 1
    wait(hours=1)
    assert league.work().tournament.round == 2
    assert not league.pairings(1)[0].outcome

    for _ in range(2):
        for pairing in league.pairings():
            league.lose(max(pairing.numbers))
        league.work()
    assert (league.tournament.round, league.tournament.playing) == (3, True)
    wait(days=3)
    decided = league.work().pairings(1)[0]
    assert (decided.outcome, decided.winner) == (Outcome.DEADLINE, decided.opponent_of(away))
    assert league.game(held).finished
    assert league.play_out(wait).tournament.ending == Ending.COMPLETE


def test_at_the_last_deadline_the_leader_wins_and_a_level_match_gives_no_point(event, wait):
    night = event(4, rounds=1, first_to=3, clock=DAY, deadline=DAY).start()
    led, level = night.pairings()
    wait(hours=1)
    play.resign(led.game_id, night.player(led.numbers[0]))
    Table(night.game(level).url, []).step()
    wait(hours=23)
    assert [each.winning_seat for each in night.work().pairings()] == [2, None]


def test_downtime_is_given_back_to_the_deadline(event, wait):
    league = event(2, **LEAGUE).start()
    before = league.tournament.round_ends_at
    Heartbeat.objects.create(pk=1, at=timezone.now())
    wait(hours=5)
    HeartbeatKeeper().write()
    tournament = league.tournament
    assert tournament.due_at == tournament.round_ends_at == before + timedelta(hours=5, seconds=2)


def test_what_nobody_tends_ends_after_thirty_days(event, wait):
    unstarted, running = event(2), event(2, **LEAGUE).start()
    wait(days=31)
    jobs.end_abandoned_tournaments(timezone.now())
    assert (unstarted.tournament.ending, running.tournament.playing) == (Ending.ABANDONED, True)


def test_a_guest_who_signs_up_keeps_their_place_and_their_job(event):
    night, ada, boss = event(4).start(), account("ada"), account("boss")
    players.merge(night.player(1), ada)
    players.merge(night.organiser, boss)
    assert (night.entrant(1).player, night.entrant(1).name) == (ada, "ada")
    assert organising.is_organiser(night.tournament, boss)
    assert ada.pk in night.play_round().game(night.pairing_of(1)).people


def test_one_person_with_two_entries_plays_on_with_one(event):
    night, ada = event(4), account("ada")
    night.enter(ada)
    night.start()
    players.merge(night.player(1), ada)
    assert entering.entrant_of(night.tournament, ada).number == 5
    assert night.entrant(1).presence == Attendance.WITHDRAWN
    assert 1 in night.points


@pytest.mark.parametrize("end", [players.erase, suspension.impose])
def test_a_deleted_or_suspended_player_leaves_nobody_waiting(event, end):
    night, ada = event(3, clock=DAY), account("ada")
    night.enter(ada)
    night.start()
    organising.share(night.id, night.organiser, ada)
    organising.unshare(night.id, night.organiser, night.tournament.organisers.first().pk)
    organising.pause(night.id, ada)
    unstarted = event(2, listed=True)
    unstarted.tournament.organisers.update(player=ada)
    end(ada)
    pairing = night.pairing_of(4)
    assert pairing.winner == pairing.opponent_of(4)
    assert night.entrant(4).name == ("" if end is players.erase else "ada")
    assert night.play_round().paired(2) == {1, 2, 3}
    assert (unstarted.tournament.ending, unstarted.tournament.listed) == (Ending.CALLED_OFF, False)


def test_a_withdrawal_during_the_draw_is_not_overlooked(event, monkeypatch):
    night, draw = event(4).start(), Field.draw

    def draw_while_one_leaves(field):
        entering.withdraw(night.id, night.player(4))
        return draw(field)

    monkeypatch.setattr(Field, "draw", draw_while_one_leaves)
    assert night.play_round().paired(2) == {1, 2, 3}


def test_a_broken_tournament_holds_up_no_other(event, monkeypatch):
    broken, sound = event(4).start(), event(4).start()
    seat_some = seating.seat_some
    monkeypatch.setattr(seating, "seat_some", lambda t: seat_some(t) if t.pk > first else 1 / 0)
    first = broken.tournament.pk
    for night in (broken, sound):
        for pairing in night.pairings():
            night.lose(pairing.numbers[0])
    with pytest.raises(ExceptionGroup):
        sound.work()
    assert (broken.tournament.round, sound.tournament.round) == (1, 2)


class Killed(BaseException):
    pass


def assert_paired_once(night, round, tables):
    assert (night.tournament.round, night.tournament.paired) == (round, round)
    pairings = Pairing.objects.filter(tournament=night.tournament)
    assert Counter(each.round for each in pairings) == dict.fromkeys(range(1, round + 1), tables)
    started = Game.objects.filter(in_tournament=True, number=1).values_list("pk", flat=True)
    assert sorted(started) == sorted(each.game_id for each in pairings)


def test_a_kill_at_any_write_neither_repeats_nor_skips_a_round(event, monkeypatch):
    monkeypatch.setattr(seating, "TABLES_AT_ONCE", 1)
    night = event(4).start()
    for pairing in night.pairings():
        night.lose(pairing.numbers[0])
    kills = 0
    while night.tournament.round == 1:
        # Each step is killed at its first write, then at its second, until it gets through.
        for fatal in count():
            writes = count()

            def kill(execute, sql, *arguments, writes=writes, fatal=fatal):
                if sql.startswith(("INSERT", "UPDATE")) and next(writes) == fatal:
                    raise Killed
                return execute(sql, *arguments)

            try:
                with connection.execute_wrapper(kill):
                    assert rounds.step(night.id, timezone.now())
                break
            except Killed:
                kills += 1
    assert kills > 10
    assert_paired_once(night, 2, tables=2)


def test_two_workers_and_a_sign_up_at_once_pair_a_round_once(transactional_db, monkeypatch):
    monkeypatch.setattr(seating, "TABLES_AT_ONCE", 2)
    night, ada = Event(12), account("ada")
    organising.start(night.id, night.organiser)
    for pairing in night.pairings():
        night.lose(pairing.numbers[0])
    guest = night.player(1)

    def worker():
        jobs.run_rounds(timezone.now(), threading.Event())

    at_once(worker, worker, worker, lambda: players.merge(guest, ada))
    assert_paired_once(night, 2, tables=6)
    assert ada.pk in night.game(night.pairing_of(1)).people
