"""The lesson's last step: a short game against a computer that has to be stopped first.

Nothing is stored. Each request plays the learner's moves again, and the rolls follow from them:
the learner gets what they need, and the computer wins only if it is left a winning roll.
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.drawing import words
from games.models.seat import Bot
from games.refusals import MoveIllegal
from games.rules import Face, Move, Position, RuleSet, Target, Trio
from games.solver import winning_faces
from games.solver.distance import distance, shortest_way
from games.table import board, log
from games.table.practice import Practice

LEARNER, COMPUTER = 1, 2
# A stack cannot be aimed, so the first roll goes to the House.
OPENING = Position(RuleSet.BASIC, Trio.parse("L M S>"), (Trio.parse("LMS"), Trio.parse("L M S")), 1)
FIRST_ROLL = Face.AIM


class Stage(StrEnum):
    DANGER = auto()
    STOPPED = auto()
    NEARER = auto()
    ASTRAY = auto()  # the last move led no nearer
    LOST = auto()
    WON = auto()


class Turn(NamedTuple):
    before: Position
    roll: Face
    move: Move

    @property
    def told(self) -> log.Told:
        seat, on_house = self.before.to_move, self.move.target is Target.HOUSE
        trio = self.before.house if on_house else self.before.trio(seat)
        return log.told(self.move, trio.text)

    @property
    def row(self) -> str:
        """The row that it changed, if any."""
        rows = {Target.HOUSE: board.HOUSE, Target.OWN: str(self.before.to_move), None: ""}
        return rows[self.move.target]


class LessonGame(Practice):
    """`played` are the learner's good moves so far. Raises `MoveIllegal` if they are not."""

    def __init__(self, address: str, fields: dict[str, str], played: Sequence[str]) -> None:
        super().__init__(OPENING, FIRST_ROLL, [_("You"), str(Bot.EASY.label)], address, fields)
        self.turns: list[Turn] = []
        self.stage = Stage.DANGER
        for text in played:
            self.attempt(text)
            if self.tried:
                raise MoveIllegal

    def attempt(self, text: str | None) -> None:
        """Play the learner's move and the reply. After a good move, `tried` is empty again."""
        if not text:
            return
        before = self.position
        super().attempt(text)
        assert self.tried
        self.turns.append(Turn(before, self.roll, self.tried))
        if not self.position.winners and _threatens(self.position):
            self._reply()
        if self.position.winners:
            self.stage = Stage.WON if self.solved else Stage.LOST
        elif self.stage is not Stage.DANGER and _away(self.position) >= _away(before):
            self.stage = Stage.ASTRAY
        else:
            self._go_on(text)

    @property
    def instruction(self) -> str:
        return words.instruction(self.roll)

    @property
    def rows(self) -> list[board.Row]:
        news = {str(turn.before.to_move): board.News((turn.roll,)) for turn in self.turns}
        news[str(LEARNER)] = board.News((self.roll,))
        rows = board.rows(self.position, self.names, LEARNER, news, nearness=True)
        waiting = [row._replace(state="") if row.state == "moving" else row for row in rows]
        return [row._replace(yours=False) for row in (waiting if self.tried else rows)]

    def _go_on(self, text: str) -> None:
        self._reply()
        self.stage = Stage.STOPPED if self.stage is Stage.DANGER else Stage.NEARER
        earlier = [self.fields["played"]] if "played" in self.fields else []
        self.fields = {**self.fields, "played": ",".join([*earlier, text])}
        position, self.tried = self.position, None
        action = shortest_way(position.rules, position.trio(LEARNER), position.house)[0].action
        self.roll = Face(str(action))

    def _reply(self) -> None:
        """A winning move if there is one. Else the computer comes as near as is harmless."""
        position = self.position
        turns = [Turn(position, face, move) for face in Face for move in position.moves(face)]
        winning = [turn for turn in turns if COMPUTER in position.after(turn.move).winners]
        harmless = (
            turn
            for turn in turns
            if turn.move.target is Target.OWN and not _threatens(position.after(turn.move))
        )
        turn = min(winning or harmless, key=lambda t: _away(position.after(t.move), COMPUTER))
        self.turns.append(turn)
        self.position = position.after(turn.move)


def _threatens(position: Position) -> bool:
    return bool(winning_faces(position.rules, position.trio(COMPUTER), position.house))


def _away(position: Position, seat: int = LEARNER) -> int:
    return distance(position.rules, position.trio(seat), position.house)
