"""A table with no stored game: one position and one roll, on which a move can be tried.

Show it with a template that extends table/_practice.html. docs/frontend.md has an example.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlencode

from games.refusals import MoveIllegal
from games.rules import Face, IllegalMove, Move, Position, UnreadableMove
from games.table import board
from games.table.offer import Offer, offer


@dataclass
class Practice:
    position: Position
    roll: Face
    names: Sequence[str]
    address: str  # where the form goes, by GET, with `move` and the `fields`
    fields: Mapping[str, str] = field(default_factory=dict)
    tried: Move | None = field(default=None, init=False)
    you: int = field(init=False)

    def __post_init__(self) -> None:
        self.you = self.position.to_move

    def attempt(self, text: str | None) -> None:
        """Play this move, if one is given."""
        if not text:
            return
        try:
            move = Move.parse(text)
            self.position = self.position.play(self.roll, move)
        except (UnreadableMove, IllegalMove):
            raise MoveIllegal from None
        self.tried = move

    @property
    def solved(self) -> bool:
        return self.you in self.position.winners

    @property
    def start_url(self) -> str:
        """The table before any move."""
        return f"{self.address}?{urlencode(self.fields)}" if self.fields else self.address

    @property
    def offer(self) -> Offer | None:
        return None if self.tried else offer(self.position, self.roll)

    @property
    def rows(self) -> list[board.Row]:
        news = {str(self.you): board.News(faces=(self.roll,))}
        rows = board.rows(self.position, self.names, self.you, news)
        # Nobody moves next at a practice table, and `names` says whose row is whose.
        return [
            row._replace(
                yours=False, state="" if self.tried and row.state == "moving" else row.state
            )
            for row in rows
        ]
