"""The choices that make a new tournament, and which of them go together."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games import names, play
from games.models import Player
from games.models.player import unless_merged
from games.models.transactions import writing
from games.play.setup import DAY
from games.refusals import BadField
from games.tournaments.models import MAX_NAME, System, Tournament
from games.web import join_codes
from games.web.limits import Limit

MAX_ROUNDS = 30
USUAL_PAUSE, MAX_PAUSE = 30, 14 * DAY
MAX_DEADLINE = 365 * DAY
# A round with no deadline of its own, and a clock that vacations can stop, lasts this many moves.
USUAL_DEADLINE_IN_MOVES = 14
FURTHEST_START = timedelta(days=365)

NEW_TOURNAMENTS = Limit("new-tournaments", 300, timedelta(minutes=10))


@dataclass(frozen=True, kw_only=True)
class Plan:
    name: str
    system: str
    rules: str
    first_to: int
    clock: int | None = None
    rounds: int | None = None
    pause: int = USUAL_PAUSE
    deadline: int | None = None
    all_at_once: bool = False
    classroom: bool = False
    rated: bool = False
    listed: bool = False
    starts_at: datetime | None = None

    def checked(self) -> "Plan":
        """The plan as it is stored. Raises `BadField`."""
        name = names.clean_line(self.name, MAX_NAME)
        if not name:
            raise BadField(_("Give the tournament a name."))
        self.check_format()
        now = timezone.now()
        if self.starts_at and not now < self.starts_at <= now + FURTHEST_START:
            raise BadField(_("The start must be in the future, and within a year."))
        deadline = self.deadline
        if deadline is None and self.clock and self.clock >= DAY:
            deadline = USUAL_DEADLINE_IN_MOVES * self.clock
        rounds = self.rounds if self.system == System.SWISS else 0
        return replace(self, name=name, rounds=rounds, deadline=deadline)

    def check_format(self) -> None:
        if self.system not in System.values:
            raise BadField(_("The system must be “swiss” or “round-robin”."))
        play.Setup(rules=self.rules, first_to=self.first_to, clock=self.clock).check()
        if self.classroom and (self.system != System.SWISS or self.clock or self.deadline):
            raise BadField(_("A class plays a set number of rounds, with no clock or deadline."))
        if not (self.classroom or self.clock):
            raise BadField(_("Give the time for each move. Only a class plays with no clock."))
        if self.system == System.SWISS and not 1 <= (self.rounds or 0) <= MAX_ROUNDS:
            raise BadField(_("There can be from 1 to 30 rounds."))
        if self.system == System.SWISS and self.all_at_once:
            raise BadField(_("Only a league can have all its matches at once."))
        if not 0 <= self.pause <= MAX_PAUSE:
            raise BadField(_("The pause between rounds is from 0 seconds to 14 days."))
        if self.deadline is not None and not (self.clock or 1) <= self.deadline <= MAX_DEADLINE:
            raise BadField(_("A deadline is at least the time for one move, and at most a year."))


def create(organiser: Player, plan: Plan) -> Tournament:
    organiser.check_may_speak()
    plan = plan.checked()
    with unless_merged(organiser), writing():
        code = join_codes.unused(Tournament.objects, join_codes.TOURNAMENT_LENGTH)
        tournament = Tournament.objects.create(**asdict(plan), code=code, due_at=plan.starts_at)
        tournament.organisers.create(player=organiser)
    return tournament
