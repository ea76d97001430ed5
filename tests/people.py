"""Visitors who use the site through its pages, and games for them to sit at."""

import random
import re
from dataclasses import dataclass
from itertools import count
from unittest import mock

import httpx
from bs4 import BeautifulSoup
from django.test import Client

from games import dice, play
from games.models import Game, Player
from games.rules import Face, Move, Position, RuleSet, Target, Trio
from games.web.credentials import Purpose, guest_for

HTMX = {"HX-Request": "true"}
NAMES = ("Red", "Blue", "Green", "Violet")


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def main_of(response):
    """Parsing takes longer than drawing, so this leaves out the frame. A fragment has none."""
    found = re.search(rb"<main.*</main>", response.content, re.DOTALL)
    return BeautifulSoup((found[0] if found else response.content).decode(), "html.parser")


class Shown:
    """The table on a page: `shown["turn"]`, `shown.rows["house"]`, `shown.moves`."""

    def __init__(self, response):
        self.element = main_of(response).find(id="table")
        rows = self.element.find_all(attrs={"data-row": True})
        self.rows = {row["data-row"]: row["data-trio"] for row in rows}
        self.moves = [each["value"] for each in self.element.find_all("button", {"name": "move"})]
        self.text = " ".join(self.element.get_text().split())

    def __getitem__(self, name):
        return self.element[f"data-{name}"]


def eager_move(moves, house, trios, rng=random):
    """A move that ends the game if there is one, which keeps test games short."""
    for text in moves:
        move = Move.parse(text)
        if str(move.result) in ([house] if move.target is Target.OWN else trios):
            return text
    return rng.choice(moves)


class Person:
    """One browser. Given a server's address it speaks real HTTP; else it uses the test client."""

    def __init__(self, name="Red", site=None, **client_options):
        self.name, self.site, self.game_url = name, site, None
        if site:
            self.client = httpx.Client(base_url=site, timeout=60, trust_env=False, **client_options)
        else:
            self.client = Client(**client_options)

    def get(self, path, htmx=False):
        return self.client.get(path, headers=HTMX if htmx else {})

    def post(self, path, htmx=False, **fields):
        if self.site:
            if "csrftoken" not in self.client.cookies:
                self.get("/")
            fields["csrfmiddlewaretoken"] = self.client.cookies["csrftoken"]
        return self.client.post(path, data=fields, headers=HTMX if htmx else {})

    def create(self, **fields):
        """Start a game, and return its path."""
        fields = {"name": self.name, "players": 2, "rules": "basic", **fields}
        response = self.post("/games/new/", **fields)
        assert response.status_code == 302, response.content
        self.game_url = response.headers["Location"]
        return self.game_url

    def join(self, game_url, **fields):
        self.game_url = game_url
        return self.post(f"{game_url}join/", **{"name": self.name, **fields})

    def look(self, game_url=None):
        return Shown(self.get(game_url or self.game_url))

    def move(self, move, turn, htmx=False):
        return self.post(f"{self.game_url}move/", htmx, move=move, turn=turn)

    def resign(self, **fields):
        return self.post(f"{self.game_url}resign/", **fields)

    @property
    def player(self):
        """With the test client only."""
        if user_id := self.client.session.get("_auth_user_id"):
            return Player.objects.get(user_id=user_id)
        return guest_for(self.client.cookies["guest"].value, Purpose.COOKIE)


def play_out(*people, seed=0):
    """Play the people's game to its end through the pages, and return the last table."""
    rng = random.Random(seed)
    while True:
        for person in people:
            shown = person.look()
            if shown["status"] == "finished":
                return shown
            if shown.moves:
                move = eager_move(shown.moves, shown.rows["house"], shown.rows.values(), rng)
                assert person.move(move, shown["turn"]).status_code == 302


@dataclass
class Table:
    url: str
    people: list[Person]

    @property
    def id(self):
        return self.url.split("/")[2]

    @property
    def game(self):
        return Game.objects.get(public_id=self.id)

    @property
    def mover(self):
        return self.seated(self.game.to_move)

    def seated(self, number):
        player = self.game.seat(number).player
        return next(person for person in self.people if person.player == player)

    def history(self):
        return [move.notation for move in self.game.moves.all()]

    def step(self, turns=1):
        """Play moves that do not end the game."""
        for _ in range(turns):
            game = self.game
            position = game.position
            move = next(m for m in position.moves(game.roll) if not position.after(m).winners)
            play.move(self.id, game.seat(game.to_move).player, str(move), game.turn)

    def play_out(self, seed=0):
        """Play on to the end, and return the finished game."""
        rng, game = random.Random(seed), self.game
        while not game.finished:
            moves = [str(move) for move in game.position.moves(game.roll)]
            move = eager_move(moves, game.house, game.trios.split(","), rng)
            game = play.move(self.id, game.seat(game.to_move).player, move, game.turn)
        return game

    def arrange(self, roll, house, *trios):
        """Set the pieces by hand. The game's history no longer leads here."""
        game = self.game
        pieces = Trio.parse(house), tuple(map(Trio.parse, trios))
        game.stand_at(Position(RuleSet(game.rules), *pieces, game.to_move))
        game.rolls = roll
        game.save()


def secret_for(nonces, rolls):
    """The first secret with which seat 1 begins and the dice start with these faces."""
    candidates = (dice.Dice(number.to_bytes(32), nonces) for number in count())
    return next(
        each.secret
        for each in candidates
        if each.first_seat() == 1 and all(each.roll(k) == face for k, face in enumerate(rolls))
    )


def seat_table(roll="", players=2, people=None, **fields):
    """A full table, with true dice whose first faces are `roll` ("TIP", or "TIP HOP DIG").

    `fields` go to /games/new/. `people` are made if none are given.
    """
    humans = 1 if fields.get("hotseat") else players - len(fields.get("bots", ()))
    people = people or [Person(name) for name in NAMES[:humans]]
    secret = secret_for(("n",) * players, [Face(face) for face in roll.split()])
    with (
        mock.patch.object(dice, "new_secret", return_value=secret),
        mock.patch.object(dice, "new_nonce", return_value="n"),
    ):
        url = people[0].create(players=players, **fields)
        for person in people[1:]:
            assert person.join(url).status_code == 302
    return Table(url, people)
