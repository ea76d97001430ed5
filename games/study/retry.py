"""“Try it again”: one turn of a finished game, with the best move left for the reader to find."""

from django.utils.translation import gettext as _

from games.models import Game
from games.refusals import MoveIllegal
from games.review import MISTAKE, TIE
from games.rules import Face, Move, Position
from games.solver import Table, ranked
from games.study import analysis
from games.study.pictures import Picture, picture
from games.table import board


class Retry:
    def __init__(
        self, table: Table, game: Game, position: Position, roll: Face, played: Move
    ) -> None:
        self.position, self.roll, self.played = position, roll, played
        self.mover = game.seat(position.to_move)
        rows = board.rows(position, list(map(str, game.seats)), position.to_move)
        self.rows = [row._replace(yours=False) for row in rows]
        self.analysis_url = analysis.address(position, roll)
        pictures = {o.move: picture(position, o) for o in ranked(table, position, roll)}
        self.best = next(iter(pictures.values()))
        # Not best first, which would give the answer away.
        self.pictures = [pictures[move] for move in position.moves(roll)]
        self.guess: Picture | None = None

    def attempt(self, notation: str) -> None:
        self.guess = next((each for each in self.pictures if str(each.move) == notation), None)
        if self.guess is None:
            raise MoveIllegal

    @property
    def found(self) -> bool:
        return self.guess is not None and self.best.chance - self.guess.chance <= TIE

    @property
    def verdict(self) -> str:
        if self.guess is None:
            return ""
        if self.found:
            return _("That is the best move.")
        if self.guess.move == self.played:
            return _("That is what was played. There is a better move.")
        if self.best.chance - self.guess.chance < MISTAKE:
            return _("Close, but there is a slightly better move.")
        return _("There is a better move. Try another.")
