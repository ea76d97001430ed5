"""Acts that meet the end of a game, on real connections."""

from contextlib import suppress

import pytest

from games import play
from games.models import Game, Player
from games.play import players
from games.play.match_audit import audit_matches
from games.refusals import Refusal
from games.social import chat
from games.social.models.chat import Message
from tests.races import at_once


def unless_refused(act, *arguments):
    def run():
        with suppress(Refusal):
            act(*arguments)

    return run


@pytest.mark.django_db(transaction=True)
def test_whatever_meets_the_end_of_a_game_finds_the_match_whole():
    for _ in range(5):
        red, blue, account = (Player.objects.create(name=name) for name in ("Red", "Blue", "Ann"))

        def begin(red=red, blue=blue):
            return play.start_between([red, blue], play.Setup(first_to=3))

        game = begin()
        at_once(*(unless_refused(play.resign, game.public_id, each) for each in (red, blue)))
        assert game.match.games.count() == 2

        game = begin()
        at_once(
            unless_refused(play.resign, game.public_id, blue),
            lambda game=game, red=red: play.leave_contest(game.public_id, red),
        )
        game.match.refresh_from_db()
        assert game.match.winning_seats == (2,)

        game = begin()
        at_once(
            lambda game=game, blue=blue: play.resign(game.public_id, blue),
            lambda game=game, blue=blue: chat.say(game, blue, "Well played"),
            lambda red=red, account=account: players.merge(red, account),
        )
        following = Game.objects.get(match=game.match, number=2)
        assert (following.chat_count, following.seat(1).player) == (1, account)
    assert Message.objects.count() == 5
    assert not any(fault for _match, fault in audit_matches())
