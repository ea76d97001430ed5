"""Choosing a player's next puzzle."""

from functools import lru_cache
from itertools import count
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Player
from games.puzzles import daily, solving
from games.puzzles.making import Proven, Wanted, make
from games.puzzles.puzzle import Kind
from games.puzzles.questions import table_needed_by
from games.puzzles.rating import PuzzleRating, first_try
from games.reasons import Reason
from games.refusals import BadField
from games.rules import Face, RuleSet

# Positions to look at for the exact level. It keeps the search to a few milliseconds.
PATIENCE = {Kind.BEST: 30, Kind.ROUTE: 10}
# Harder ones hardly occur, so looking for them would only use up the patience.
HARDEST = {Kind.BEST: 5, Kind.ROUTE: solving.LEVELS[-1]}
# After this many puzzles that were answered already, any level and kind will do.
REPEATS_BEFORE_WIDENING = 20


class Focus(NamedTuple):
    """What a player has asked to train."""

    kind: Kind | None = None
    face: Face | None = None
    mistake: Reason | None = None
    rules: RuleSet | None = None

    def checked(self) -> "Focus":
        if sum(map(bool, (self.kind is Kind.ROUTE, self.face, self.mistake))) > 1:
            raise BadField(_("Train one thing at a time: routes, a face or a kind of mistake."))
        return self

    @property
    def fields(self) -> dict[str, str]:
        return {name: value for name, value in self._asdict().items() if value}

    @property
    def query(self) -> str:
        return f"?{urlencode(self.fields)}" if self.fields else ""


def next_puzzle(player: Player | None, rating: PuzzleRating, focus: Focus) -> Proven:
    """One that they have not answered. It stays the same, on any device, until they answer it."""
    today = timezone.now().date()
    for repeats in count():
        seed = f"trainer {player.pk if player else today} {rating.tries} {repeats}"
        if repeats < REPEATS_BEFORE_WIDENING:
            proven = _make(_wanted(solving.level_for_rating(rating.value), focus, seed), seed)
        else:
            proven = _make(_wanted(Random(seed).choice(solving.LEVELS), Focus(), seed), seed)
        if not first_try(player, proven.puzzle.id) and not daily.day_of(proven, today):
            break
    return proven


def _wanted(level: int, focus: Focus, seed: str) -> Wanted:
    rng = Random(f"kind {seed}")
    kind = focus.kind or (Kind.BEST if focus.face or focus.mistake else rng.choice(list(Kind)))
    # Every third puzzle or so is a level easier, so that most get solved.
    level = max(1, min(level, HARDEST[kind]) - (rng.random() < 1 / 3))
    return Wanted(kind, level, focus.rules or RuleSet.BASIC, focus.face, focus.mistake)


@lru_cache(maxsize=1024)
def _make(wanted: Wanted, seed: str) -> Proven:
    return make(wanted, seed, table_needed_by(wanted.kind, wanted.rules), PATIENCE[wanted.kind])
