"""Solving puzzles through their pages."""

from datetime import UTC, date, datetime

from django.utils import timezone

from games import play, solver
from games.puzzles import questions
from games.puzzles.puzzle import Puzzle
from games.review import MISTAKE
from tests.people import seat_table, soup

# Those of Friday 9 and Wednesday 7 January 2026. A route needs no solver's table.
BEST_ID, ROUTE_ID = "p5m33101", "1a5387f8"
SUNDAY = date(2026, 1, 11)


class Sheet:
    """A puzzle's page, and what can be done on it with no script."""

    def __init__(self, person, path):
        self.person = person
        self._read(person.get(path))

    def _read(self, response):
        if response.status_code == 302:
            response = self.person.get(response.headers["Location"])
        assert response.status_code == 200, response.content
        self.page = soup(response)
        self.text = " ".join(self.page.select_one("main").get_text().split())
        if form := self.page.select_one("form.offer"):
            self.id, self.action = form["data-puzzle"], form["action"]
        self.moves = [button["value"] for button in self.page.select("button[name=move]")]
        return self

    @property
    def puzzle(self):
        return Puzzle.from_id(self.id)

    @property
    def headline(self):
        return self.page.select_one("#prompt").text.strip()

    def play(self, move):
        played = self.page.select_one("[name=played]")["value"]
        return self._read(self.person.post(self.action, played=played, move=str(move)))

    def give_up(self):
        return self._read(self.person.post(self.action, give_up="on"))

    def solve(self):
        for move in answer(self.puzzle):
            self.play(move)
        return self

    def fail(self, nth=0):
        return self.play(wrong_moves(self.puzzle)[nth])


def ranked(puzzle):
    return solver.ranked(solver.solved_table(puzzle.rules), puzzle.position, puzzle.rolls[0])


def answer(puzzle):
    if puzzle.kind == "best":
        return [str(ranked(puzzle)[0].move)]
    return [str(move) for move in questions.find(puzzle.id).solution.moves]


def wrong_moves(puzzle):
    """First moves that are wrong. For `best`, the worst comes first."""
    if puzzle.kind == "route":
        return [
            m for m in map(str, puzzle.position.moves(puzzle.rolls[0])) if m != answer(puzzle)[0]
        ]
    best, *others = ranked(puzzle)
    return [str(o.move) for o in others[::-1] if best.chances[0] - o.chances[0] >= MISTAKE]


def go_to(wait, day, hour=12):
    """Move the stopped clock of the `wait` fixture to that hour, UTC."""
    moment = datetime(day.year, day.month, day.day, hour, tzinfo=UTC)
    wait(seconds=(moment - timezone.now()).total_seconds())


def game_with_a_mistake(**fields):
    """A game in play, in which seat 1 has just missed a win."""
    solver.prepare()
    game = seat_table("TIP", **fields)
    game.arrange("TIP", "L> M> S>", *["LMS", "SML", "MSL"][: game.game.players])
    play.move(game.id, game.people[0].player, "TIP own <S <M <L", 0)
    return game


def player_with_a_mistake():
    game = game_with_a_mistake()
    game.people[1].resign()
    return game.people[0]
