from django.db import models

from games.rules import Face, Position, RuleSet, Trio


class TableState(models.Model):
    """The table, in notation. A game stores the present one, and a move the one just before it."""

    turn = models.PositiveSmallIntegerField(default=0)
    house = models.CharField(max_length=8)
    trios = models.CharField(max_length=35, help_text="In seat order, with commas between.")
    departed = models.CharField(max_length=7, blank=True, help_text="Seats that have left.")
    to_move = models.PositiveSmallIntegerField(default=0, help_text="0 outside play.")
    rolls = models.TextField(blank=True, help_text="The mover's rolls. The last is played.")

    class Meta:
        abstract = True

    @property
    def faces(self) -> tuple[Face, ...]:
        return tuple(map(Face, self.rolls.split()))

    @property
    def roll(self) -> Face | None:
        return Face(self.rolls.rpartition(" ")[2]) if self.rolls else None

    def position_under(self, rules: str, winners: tuple[int, ...] = ()) -> Position:
        return Position(
            RuleSet(rules),
            Trio.parse(self.house),
            tuple(map(Trio.parse, self.trios.split(","))),
            self.to_move,
            frozenset(map(int, self.departed.split())),
            winners,
        )

    def stand_at(self, position: Position) -> None:
        self.house = position.house.text
        self.trios = ",".join(trio.text for trio in position.trios)
        self.departed = " ".join(map(str, sorted(position.departed)))
        self.to_move = position.to_move
