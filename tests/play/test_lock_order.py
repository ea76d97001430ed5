"""Any two acts on the same players and games, at once: neither fails, and both leave their mark."""

import random
import time
from collections.abc import Callable
from datetime import timedelta
from itertools import combinations_with_replacement
from typing import NamedTuple

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import get_random_string

from games import play
from games.club.moderation import measures, renaming
from games.club.moderation.acts import Decision
from games.club.moderation.models import Measure
from games.models import Game, Move, Player, Seat
from games.models.blocks import Block
from games.models.player import barred
from games.models.vacations import Vacation
from games.notify.due import post_notices
from games.notify.models import Device, Notice
from games.play import players, vacations
from games.play.audit import audit
from games.play.rematch import decline, rematch
from games.play.setup import DAY
from games.refusals import Refusal
from games.social import blocks, challenges, chat
from games.social.models.chat import Message
from tests.races import at_once


class Act(NamedTuple):
    do: Callable[[], object]
    # Whether the database shows it as done.
    shows: Callable[[], bool]
    # The acts that may rightly take that away again.
    undone_by: tuple[str, ...] = ()


def new_account():
    name = get_random_string(9)
    return Player.objects.create(name=name, user=User.objects.create(username=name))


def begin(creator, other):
    return play.start_between([creator, other], play.Setup(clock=DAY))


def acts():
    """A guest and an account have a game in play, and an old one whose rematch is on offer."""
    guest, rival, account = Player.objects.create(name="Red"), new_account(), new_account()
    old = play.resign(begin(rival, guest).public_id, guest).public_id
    offered = rematch(old, guest).public_id
    game = begin(guest, rival)
    open_game = play.create(guest, "Red", play.Setup(players=3, public=True, clock=60)).public_id
    play.join(open_game, rival, "Ada")
    playing, mover = game.public_id, game.seat(game.to_move).player
    move = str(
        next(m for m in game.position.moves(game.roll) if not game.position.after(m).winners)
    )
    late = timezone.now() - timedelta(seconds=1)
    Game.objects.filter(pk=game.pk).update(deadline=late, notice_due_at=late)
    Device.objects.create(player=mover, endpoint=playing)
    three = [guest.pk, rival.pk, account.pk]
    ids = Game.objects.filter(pk__gt=Game.objects.find(open_game).pk)

    by_staff = Decision(User.objects.get_or_create(username="staff")[0], "Rude")

    def entered(notation):
        return Move.objects.filter(game=game, notation=notation).exists

    def rematch_is(**state):
        return Game.objects.filter(public_id=offered, **state).exists

    def gone(**player):
        return lambda: not Player.objects.filter(**player).exists()

    def time_out():
        if not play.time_out(playing).moves.filter(notation="TIMEOUT").exists():
            raise Refusal("A move got in first.")

    deletion, merging = "delete the account", "log in as the rival"
    # Declining after the offer was taken up, or withdrawn, is no error.
    answered = Game.objects.filter(~Q(status="waiting"), public_id=offered).exists
    # A rematch that is asked for after the offer ended is a new offer.
    taken_up = Seat.objects.filter(game__rematch_of__public_id=old, player=rival, taken=True).exists
    return {
        "move": Act(lambda: play.move(playing, mover, move, 0), entered(move)),
        "resign": Act(lambda: play.resign(playing, guest), entered("RESIGN")),
        "time out": Act(time_out, entered("TIMEOUT")),
        "notify": Act(
            lambda: post_notices(playing),
            Notice.objects.filter(game=game).exists,
            ("move", "resign", "time out", merging, deletion),
        ),
        "chat": Act(
            lambda: chat.say(Game.objects.find(old), guest, playing),
            Message.objects.filter(text=playing).exists,
        ),
        "accept": Act(lambda: rematch(old, rival), taken_up),
        "join": Act(lambda: play.join(offered, rival, "Ada"), rematch_is(started_at__isnull=False)),
        "decline": Act(lambda: decline(old, rival), answered),
        "give a seat back": Act(
            lambda: play.leave(open_game, rival),
            lambda: not Seat.objects.filter(game__public_id=open_game, player=rival).exists(),
            (merging,),
        ),
        "challenge": Act(
            lambda: challenges.challenge(rival, "Ada", play.Setup(invited=[guest]), None),
            ids.filter(seat__player=rival, seat__taken=True).exists,
        ),
        "challenge back": Act(
            lambda: challenges.challenge(guest, "Red", play.Setup(invited=[rival]), None),
            ids.filter(seat__player__in=three, seat__taken=True).exists,
        ),
        "take the last seat": Act(
            lambda: play.join(open_game, account, "Ada"),
            Seat.objects.filter(game__public_id=open_game, player=account).exists,
        ),
        "start": Act(lambda: begin(rival, guest), ids.filter(started_at__isnull=False).exists),
        "block": Act(
            lambda: blocks.block(rival, guest),
            Block.objects.filter(blocker=rival).exists,
            (merging, deletion),
        ),
        "leave for a while": Act(
            lambda: vacations.begin(mover, 1),
            Vacation.objects.filter(player__in=three).exists,
            (deletion,),
        ),
        "come back": Act(
            lambda: vacations.end(mover),
            lambda: not vacations.current(mover),
            ("leave for a while",),
        ),
        "hide a name": Act(
            lambda: renaming.rename(guest, "", [], by_staff),
            Measure.objects.filter(player__in=three).exists,
        ),
        "suspend": Act(
            lambda: measures.suspend(account, by_staff),
            Player.objects.filter(barred(), pk=account.pk).exists,
        ),
        "log in": Act(lambda: players.merge(guest, account), gone(pk=guest.pk)),
        merging: Act(lambda: players.merge(guest, rival), gone(pk=guest.pk)),
        deletion: Act(lambda: players.erase(rival), gone(pk=rival.pk, user__isnull=False)),
    }


def haltingly(act, label):
    """Pause before each query, so that the other act gets in between. Return whether it is done."""
    rng = random.Random(label)

    def pause(execute, *arguments):
        time.sleep(rng.random() / 300)
        return execute(*arguments)

    def run():
        try:
            with connection.execute_wrapper(pause):
                act.do()
        except Refusal:
            return False
        except Exception as error:
            raise AssertionError(label) from error
        return True

    return run


def test_each_act_alone_is_done_and_shows(db):
    for name in acts():
        act = acts()[name]
        assert name == "come back" or not act.shows(), name
        act.do()
        assert act.shows(), name


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer at a time.")
@pytest.mark.django_db(transaction=True)
def test_no_two_acts_deadlock_and_none_that_is_done_is_lost():
    for pair in combinations_with_replacement(acts(), 2):
        scene = acts()
        done = at_once(*(haltingly(scene[name], f"{pair}[{n}]") for n, name in enumerate(pair)))
        assert any(done), pair
        for name, other, was_done in zip(pair, reversed(pair), done, strict=True):
            if was_done and other not in scene[name].undone_by:
                assert scene[name].shows(), f"{name}, beside {other}"
    assert [(game, fault) for game, fault in audit() if fault] == []
