"""Who played better in a two-player game, or in several: the figure, and the same in words."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.models import Game, Seat
from games.study.models import Performance
from games.study.stored import review_of, table_for

LEVEL = 0.5


def of_first_seat(games: Sequence[Game]) -> list[float]:
    """For each finished game, the skill of seat 1. May raise `StillSolving`."""
    stored = Performance.objects.filter(seat__game__in=games).exclude(skill=None)
    known = {
        game: skill if seat == 1 else 1 - skill
        for game, seat, skill in stored.values_list("seat__game", "seat__number", "skill")
        if skill is not None
    }
    return [known[game.pk] if game.pk in known else _worked_out(game.public_id) for game in games]


@lru_cache(maxsize=1024)
def _worked_out(public_id: str) -> float:
    """Nothing is stored for a game on one device, nor for any until the worker has got to it."""
    game = Game.objects.find(public_id)
    if not game.turn:
        return LEVEL
    return review_of(table_for(game.rules), game, game.moves_between(0, game.turn)).skill(1)


class Verdict(NamedTuple):
    """`winners` are those of whatever is being judged: the game, or its match."""

    game: Game
    first_seats_skill: float
    winners: Collection[int]
    your_seats: Sequence[Seat]

    @property
    def score(self) -> str:
        """Two shares of 100: the reader's first, or else the better player's."""
        points = self._points(self._you) if self._you else max(self._points(1), self._points(2))
        return f"{points}–{100 - points}"

    @property
    def sentence(self) -> SafeString:
        return SafeString(self._wording())

    def _wording(self) -> str:
        """Markup. The name is escaped, and isolated so that it cannot reorder the sentence."""
        if self._points(1) == 50:
            return _("You played equally well.") if self._you else _("Both played equally well.")
        better = 1 if self._points(1) > 50 else 2
        named = {"name": format_html("<bdi>{}</bdi>", self.game.seat(better))}
        if not self._you or len(self.winners) != 1:
            yours = self._you == better
            return _("You played better.") if yours else _("%(name)s played better.") % named
        if self._you == better:
            if better in self.winners:
                return _("You won, and you played better.")
            return _("You lost, but you played better.")
        if better in self.winners:
            return _("%(name)s won, and played better.") % named
        return _("You won, but %(name)s played better.") % named

    @property
    def _you(self) -> int | None:
        """At one device, both seats are the reader's, and so neither is "you"."""
        return self.your_seats[0].number if len(self.your_seats) == 1 else None

    def _points(self, seat: int) -> int:
        first = min(max(round(100 * self.first_seats_skill), 0), 100)
        return first if seat == 1 else 100 - first


def was_given_up_at_once(game: Game) -> bool:
    """A game that was given up or stopped in its first round shows nobody's skill."""
    return bool(game.departed or game.ended) and game.turn <= game.players


def shows_skill(game: Game, had_a_choice: bool) -> bool:
    """Whether to say who played better. `had_a_choice` is about the players who are told."""
    return had_a_choice and not was_given_up_at_once(game)


def verdict_on_game(
    game: Game, first_seats_skill: float, yours: Sequence[Seat], *, had_a_choice: bool
) -> Verdict | None:
    if not shows_skill(game, had_a_choice):
        return None
    return Verdict(game, first_seats_skill, game.winning_seats, yours)
