"""Tournaments for tests, and the worker's part in them done by hand."""

from django.contrib.auth.models import User

from games import play
from games.models import Game, Player
from games.play.contests import Contest
from games.tournaments import entering, organising, plan
from games.tournaments.models import Tournament
from games.tournaments.snapshot import Snapshot
from tests.background import work
from tests.people import Person, main_of, soup

JOBS = ("clocks", "rounds", "performances", "tie-breaks", "pairing notices")
SWISS = {"name": "Friday", "system": "swiss", "rules": "basic", "first_to": 1, "clock": 30}
SWISS |= {"rounds": 3, "pause": 0}


def text(response, selector="main"):
    page = main_of(response) if selector == "main" else soup(response)
    return " ".join(page.select_one(selector).get_text(" ").split())


def account(name):
    return Player.objects.create(name=name, user=User.objects.create(username=name))


class Event:
    """A tournament whose entrants are numbered from 1. `people` join it through its page."""

    def __init__(self, size=0, people=(), **choices):
        self.host = Person("Host")
        self.host.create()
        self.organiser = self.host.player
        created = plan.create(self.organiser, plan.Plan(**SWISS | choices))
        self.id, self.url = created.public_id, created.url
        for person in people:
            assert person.post(f"{self.url}join/", name=person.name).status_code == 302
        for _ in range(size):
            self.enter()

    @property
    def tournament(self):
        return Tournament.objects.find(self.id)

    @property
    def state(self):
        return Snapshot(self.tournament)

    @property
    def points(self):
        return {each.entrant: each.points for each in self.state.standings}

    def entrant(self, number):
        return self.tournament.entrants.get(number=number)

    def player(self, number):
        return self.entrant(number).player

    def enter(self, player=None):
        player = player or Player.objects.create(name=f"P{self.tournament.entrants.count() + 1}")
        entering.join(self.id, player)
        return player

    def start(self):
        organising.start(self.id, self.organiser)
        return self.work()

    def work(self):
        work(JOBS)
        return self

    def pairings(self, round=None):
        return self.state.of_round(round or self.tournament.round)

    def paired(self, round=None):
        return {number for each in self.pairings(round) for number in each.numbers}

    def pairing_of(self, number):
        return self.state.pairings_of[number][-1]

    def game(self, pairing):
        return Contest(Game.objects.find(pairing.game_id)).present_game

    def lose(self, number, pairing=None):
        play.leave_contest((pairing or self.pairing_of(number)).game_id, self.player(number))

    def play_round(self):
        """The lower number wins each match that is in play."""
        for pairing in self.state.pairings:
            if pairing.game_id and not pairing.outcome:
                self.lose(max(pairing.numbers), pairing)
        return self.work()

    def play_out(self, wait):
        for _ in range(40):
            if self.tournament.finished:
                return self
            wait(seconds=1)
            self.play_round()
        raise AssertionError("The tournament did not end.")

    def act(self, path, **fields):
        return self.host.post(f"{self.url}{path}/", **fields)
