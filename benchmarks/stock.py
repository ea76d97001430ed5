"""Games for the site benchmark. It runs with a server's environment, and prints JSON.

python -m benchmarks.stock store|moves|pages|accounts COUNT
"""

import json
import os
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from functools import partial
from typing import Any
from urllib.parse import urlencode

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "treehouse_site.settings")
django.setup()

from django.contrib.auth.models import User
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model
from django.test import Client

from benchmarks.load import CSRF, Request
from games import bots, play, solver
from games.dice import Dice
from games.models import Game, Move, Player, Seat
from games.models.game import new_public_id
from games.web.credentials import Purpose, token_for
from games.web.identity import GUEST_COOKIE

MODEL_GAMES = 50
GAMES_A_PLAYER = 10
HISTORIES = (50, 5000)

chance = random.Random(1)


def begin() -> tuple[Game, list[Player]]:
    one, two = (Player.objects.create(name=f"Guest {chance.randrange(10**6)}") for _ in range(2))
    game = play.create(one, one.name, play.Setup())
    return play.join(game.public_id, two, two.name), [one, two]


def plan(game: Game) -> Iterator[tuple[int, str]]:
    """The seats and moves with which two medium players would finish a new game."""
    position = game.position
    die = Dice(bytes.fromhex(game.secret), tuple(seat.nonce for seat in game.seats)).rolls()
    while not position.winners:
        roll = position.roll(die)[-1]
        move = bots.choose(bots.Level.MEDIUM, position, roll, chance)
        yield position.to_move, str(move)
        position = position.after(move)


def played(share: float) -> tuple[Game, list[Player]]:
    game, players = begin()
    moves = list(plan(game))
    for seat, move in moves[: int(share * len(moves))]:
        game = play.move(game.public_id, players[seat - 1], move, game.turn)
    return game, players


def request(path: str, player: Player, **form: object) -> Request:
    body = urlencode(form | {"csrfmiddlewaretoken": CSRF}) if form else ""
    if player.user is None:
        return Request(path, f"{GUEST_COOKIE}={token_for(player, Purpose.COOKIE)}", body)
    browser = Client()
    browser.force_login(player.user)
    return Request(path, f"sessionid={browser.session.session_key}", body)


def moves(count: int) -> list[list[Request]]:
    """New games, each with all its moves ready to send, until there are that many moves."""
    games: list[list[Request]] = []
    while sum(map(len, games)) < count:
        game, players = begin()
        path = f"{game.get_absolute_url()}move/"
        turns = enumerate(plan(game))
        games.append([request(path, players[s - 1], move=m, turn=n) for n, (s, m) in turns])
    return games


def pages(count: int, *, accounts: bool = False) -> list[Request]:
    """The tables of games stopped at a random turn, each for the player to move."""
    requests = []
    for game, both in (played(chance.random()) for _ in range(count)):
        mover = both[game.to_move - 1]
        if accounts:
            mover.user = User.objects.create_user(f"account{mover.pk}")
            mover.save()
        requests.append(request(game.url, mover))
    return requests


def store(count: int) -> dict[str, object]:
    """Fill a new database with copies of some finished games, shared out among many players."""
    originals = [played(1)[0] for _ in range(MODEL_GAMES)]
    crowd = Player.objects.bulk_create(
        Player(name=f"Guest {number}") for number in range(2 * count // GAMES_A_PLAYER)
    )
    veterans = Player.objects.bulk_create(Player(name="Veteran") for _ in HISTORIES)
    hosts = [p for p, games in zip(veterans, HISTORIES, strict=True) for _ in range(games)]
    hosts += chance.choices(crowd, k=count - MODEL_GAMES - len(hosts))
    chance.shuffle(hosts)
    rows = [
        (_row(game), list(map(_row, game.seats)), list(map(_row, game.moves.all())))
        for game in originals
    ]
    for number, host in enumerate(hosts):
        game, seats, history = rows[number % MODEL_GAMES]
        pk, ago = originals[-1].pk + 1 + number, timedelta(minutes=len(hosts) - number)
        at = connection.ops.adapt_datetimefield_value(originals[0].changed_at - ago)
        own = {"id": pk, "public_id": new_public_id(), "creator_id": host.pk}
        _insert(Game, [game | own | {"changed_at": at, "finished_at": at, "notice_due_at": None}])
        sitters = zip(seats, (host, chance.choice(crowd)), strict=True)
        _insert(
            Seat, [s | {"game_id": pk, "player_id": p.pk, "finished_at": at} for s, p in sitters]
        )
        _insert(Move, [move | {"game_id": pk} for move in history])
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Game]):
            cursor.execute(statement)
    return {
        "histories": [request("/games/", player) for player in veterans],
        "games": [game.get_absolute_url() for game in Game.objects.only("public_id")[:5000]],
    }


def _row(instance: Model) -> dict[str, Any]:
    return {
        field.attname: field.get_db_prep_save(getattr(instance, field.attname), connection)
        for field in instance._meta.concrete_fields
        if not field.primary_key
    }


def _insert(model: type[Model], rows: Sequence[dict[str, Any]]) -> None:
    # Through the ORM, a million rows would take minutes.
    columns, marks = ", ".join(f'"{name}"' for name in rows[0]), ", ".join(["%s"] * len(rows[0]))
    with connection.cursor() as cursor:
        statement = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks})"
        cursor.executemany(statement, [list(row.values()) for row in rows])


STOCK: dict[str, Callable[[int], object]] = {
    "store": store,
    "moves": moves,
    "pages": pages,
    "accounts": partial(pages, accounts=True),
}

if __name__ == "__main__":
    if sys.argv[1] == "store":
        call_command("migrate", verbosity=0)
        solver.prepare()
    with transaction.atomic():
        made = STOCK[sys.argv[1]](int(sys.argv[2]))
    json.dump(made, sys.stdout)
