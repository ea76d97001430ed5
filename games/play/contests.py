"""A contest is what players sit down to: a match, or a single game. This reads both alike."""

from django.db.models import QuerySet
from django.utils.functional import cached_property

from games.models import Game, Leaving, Move, Status


class Contest:
    """The contest that a game belongs to. A single game's costs no query, but for its moves."""

    def __init__(self, game: Game) -> None:
        self.game, self.match, self.first_to = game, game.match, game.first_to

    @property
    def url(self) -> str:
        return (self.match or self.game).url

    @property
    def status(self) -> Status:
        return Status((self.match or self.game).status)

    @property
    def finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def winners(self) -> tuple[int, ...]:
        return (self.match or self.game).winning_seats

    @property
    def scores(self) -> tuple[int, ...]:
        if self.match:
            return self.match.wins
        return tuple(int(seat in self.winners) for seat in range(1, self.game.players + 1))

    def score_seen_by(self, seat: int | None) -> str:
        """The scores with dashes between, going round the table from this seat."""
        start = (seat or 1) - 1
        return "–".join(map(str, self.scores[start:] + self.scores[:start]))

    @property
    def departed(self) -> tuple[int, ...]:
        """The seats that left the contest, or ran out of time."""
        return tuple(map(int, (self.match or self.game).departed.split()))

    @cached_property
    def first_game(self) -> Game:
        return self._numbered(1)

    @cached_property
    def present_game(self) -> Game:
        """The game in play or, once the contest is over, the last."""
        return self._numbered(self.match.number if self.match else 1)

    @cached_property
    def games(self) -> list[Game]:
        if not self.match:
            return [self.game]
        return list(self.match.games.filter(number__lte=self.match.number).order_by("number"))

    @property
    def moves(self) -> QuerySet[Move]:
        return Move.objects.filter(game__match=self.match) if self.match else self.game.moves.all()

    @property
    def no_shows(self) -> frozenset[int]:
        """The seats that ran out of time without ever moving."""
        return frozenset(seat for seat, how in self._left_unmoved if how == Leaving.TIMEOUT)

    @property
    def left_before_moving(self) -> frozenset[int]:
        """The seats that resigned or ran out of time, and never made a move."""
        return frozenset(seat for seat, _how in self._left_unmoved)

    @cached_property
    def _left_unmoved(self) -> list[tuple[int, str]]:
        if not (self.match or self.game.departed):
            return []
        movers = self.moves.exclude(notation__in=Leaving.values).values("seat")
        return list(self.moves.exclude(seat__in=movers).values_list("seat", "notation"))

    def _numbered(self, number: int) -> Game:
        if self.match is None or number == self.game.number:
            return self.game
        return self.match.games.get(number=number)
