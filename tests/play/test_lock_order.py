"""Any two acts on the same players and games, at once: each is done or refused, and none fails."""

import random
import time
from contextlib import suppress
from datetime import timedelta
from itertools import combinations_with_replacement

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.utils import timezone
from django.utils.crypto import get_random_string

from games import play
from games.models import Game, Player
from games.notify.due import post_notices
from games.play import players, vacations
from games.play.rematch import decline, rematch
from games.play.setup import DAY
from games.refusals import Refusal
from games.social import blocks, challenges, chat
from tests.races import at_once

pytestmark = [
    pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer at a time."),
    pytest.mark.django_db(transaction=True),
]


def new_account():
    return Player.objects.create(
        name="Ada", user=User.objects.create(username=get_random_string(9))
    )


def begin(creator, other):
    game = play.create(creator, "Red", play.Setup(clock=DAY))
    return play.join(game.public_id, other, "Blue")


def acts():
    """A guest and an account have a game in play, and an old one whose rematch is on offer."""
    guest, rival, account = Player.objects.create(name="Red"), new_account(), new_account()
    old = play.resign(begin(rival, guest).public_id, guest).public_id
    offered = rematch(old, guest).public_id
    game = begin(guest, rival)
    playing, mover = game.public_id, game.seat(game.to_move).player
    move = str(game.position.moves(game.roll)[0])
    late = timezone.now() - timedelta(seconds=1)
    Game.objects.filter(pk=game.pk).update(deadline=late, notice_due_at=late)
    return {
        "move": lambda: play.move(playing, mover, move, 0),
        "resign": lambda: play.resign(playing, guest),
        "time out": lambda: play.time_out(playing),
        "notify": lambda: post_notices(playing),
        "chat": lambda: chat.say(old, guest, "Again?"),
        "accept": lambda: rematch(old, rival),
        "join": lambda: play.join(offered, rival, "Ada"),
        "decline": lambda: decline(old, rival),
        "challenge": lambda: challenges.challenge(rival, "Ada", play.Setup(invited=[guest]), None),
        "block": lambda: blocks.block(rival, guest),
        "leave for a while": lambda: vacations.begin(mover, 1),
        "come back": lambda: vacations.end(mover),
        "log in": lambda: players.merge(guest, account),
        "log in as the rival": lambda: players.merge(guest, rival),
        "delete the account": lambda: players.erase(rival),
    }


def haltingly(act, label):
    """Pause before each query, so that the other act gets in between."""
    rng = random.Random(label)

    def pause(execute, *arguments):
        time.sleep(rng.random() / 300)
        return execute(*arguments)

    def run():
        try:
            with connection.execute_wrapper(pause), suppress(Refusal):
                act()
        except Exception as error:
            raise AssertionError(label) from error

    return run


def test_no_two_acts_deadlock_or_break_a_constraint():
    for pair in combinations_with_replacement(acts(), 2):
        scene = acts()
        at_once(*(haltingly(scene[name], f"{pair}[{n}]") for n, name in enumerate(pair)))
