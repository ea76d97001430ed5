from datetime import datetime

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import names
from games.models import Game, Player, Status
from games.models.game import FAST_CLOCK, PUBLIC_ID, new_public_id
from games.rules import RuleSet
from games.tournaments.refusals import NoSuchTournament

MAX_NAME, MAX_REASON = 60, 200


class System(models.TextChoices):
    SWISS = "swiss", _("Everyone plays every round")
    ROUND_ROBIN = "round-robin", _("Everyone plays everyone")


MAX_ENTRANTS: dict[str, int] = {System.SWISS: 512, System.ROUND_ROBIN: 32}


class Ending(models.TextChoices):
    COMPLETE = "complete", _("Every round has been played.")
    NO_ROUND = "no-round", _("It ended early: another round would repeat a match or a free round.")
    ALL_MET = "all-met", _("All who were still playing have met each other.")
    TOO_FEW = "too-few", _("It ended early: fewer than two entrants were left to play.")
    EARLY = "early", _("The organiser ended it early.")
    CALLED_OFF = "called-off", _("It was called off before it began.")
    ABANDONED = "abandoned", _("It ended because nobody went on with it for 30 days.")
    STAFF = "staff", _("The people who run this site ended it.")


class TournamentManager(models.Manager["Tournament"]):
    def find(self, public_id: str, *, lock: bool = False) -> "Tournament":
        rows = self.select_for_update(no_key=True) if lock else self.all()
        for found in rows.filter(public_id=public_id) if PUBLIC_ID.fullmatch(public_id) else ():
            return found
        raise NoSuchTournament


def _index_where_set(model: str, field: str) -> models.Index:
    is_set = Q((f"{field}__isnull", False))
    return models.Index(fields=[field], name=f"{model}_{field}", condition=is_set)


class Tournament(models.Model):
    """A club night, a league or a class. It and its rows change only in `changing.changing`."""

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    code = models.CharField(max_length=8, unique=True, null=True, blank=True, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    system = models.CharField(max_length=11, choices=System)
    rules = models.CharField(max_length=16, choices=[(r.value, r.value) for r in RuleSet])
    first_to = models.PositiveSmallIntegerField()
    clock = models.PositiveIntegerField(null=True, blank=True, help_text="Seconds a move.")
    rounds = models.PositiveSmallIntegerField(help_text="In a round robin, as many as it needs.")
    pause = models.PositiveIntegerField(help_text="Seconds between rounds.")
    deadline = models.PositiveIntegerField(null=True, blank=True, help_text="Seconds a round.")
    all_at_once = models.BooleanField(default=False)
    classroom = models.BooleanField(
        default=False, db_default=False, help_text="No clock, no chat, and rounds go by hand."
    )
    rated = models.BooleanField(default=False)
    listed = models.BooleanField(default=False)

    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    paired = models.PositiveSmallIntegerField(default=0, help_text="The latest round to be drawn.")
    round = models.PositiveSmallIntegerField(default=0, help_text="The latest with all its games.")
    paused = models.BooleanField(default=False)

    starts_at = models.DateTimeField(null=True, blank=True, help_text="Empty to start by hand.")
    round_began_at = models.DateTimeField(null=True, blank=True)
    round_ends_at = models.DateTimeField(null=True, blank=True)
    next_round_at = models.DateTimeField(null=True, blank=True, help_text="Set between rounds.")
    due_at = models.DateTimeField(null=True, blank=True, help_text="The worker's next step.")

    version = models.PositiveIntegerField(default=0, help_text="Goes up at every change.")
    changed_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    # For undoing acts of staff: see `moderation` and `suspensions`.
    name_before_staff = models.CharField(max_length=MAX_NAME, blank=True, default="", db_default="")
    before_suspension = models.JSONField(blank=True, default=dict, db_default={})

    objects = TournamentManager()

    class Meta:
        indexes = [
            _index_where_set("tournament", "due_at"),
            models.Index(
                fields=["status", "-id"], name="tournament_listed", condition=Q(listed=True)
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url

    @property
    def url(self) -> str:
        return reverse("tournament", args=[self.public_id])

    @property
    def join_code(self) -> str | None:
        return None if self.finished else self.code

    @property
    def is_swiss(self) -> bool:
        return self.system == System.SWISS

    @property
    def is_fast(self) -> bool:
        """Whether its entrants stay at their screens."""
        return self.clock is None or self.clock < FAST_CLOCK

    @property
    def waiting(self) -> bool:
        return self.status == Status.WAITING

    @property
    def playing(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def is_seating(self) -> bool:
        """Whether a round is drawn, but some of its games have yet to be started."""
        return self.paired > self.round

    @property
    def may_end_round(self) -> bool:
        """Whether a class is in the middle of a round, which its teacher can end."""
        return self.classroom and self.playing and not (self.is_seating or self.next_round_at)

    @property
    def awaits_teacher(self) -> bool:
        is_between_rounds = self.next_round_at is not None and self.has_more_rounds
        return self.classroom and self.paused and is_between_rounds

    @property
    def has_more_rounds(self) -> bool:
        return not self.finished and (self.waiting or self.paired < self.rounds)

    @property
    def breaks_ties_by_skill(self) -> bool:
        """Not in a class. Many there finish no match, and their default of 50 could beat a win."""
        return not self.classroom

    @property
    def takes_entries(self) -> bool:
        closes_at = self.rounds if self.classroom else self.rounds / 2
        return not self.finished and (not self.paired or self.paired < closes_at)

    @property
    def next_round(self) -> int:
        return self.paired + 1

    @property
    def next_step_at(self) -> datetime | None:
        if not self.playing:
            return self.starts_at if self.waiting else None
        if self.is_seating:
            return self.changed_at
        if self.next_round_at:
            return None if self.paused and self.has_more_rounds else self.next_round_at
        return self.round_ends_at

    def removed_by_organiser(self) -> set[int]:
        """The ids of those players. A suspension or a deletion takes an entrant out too."""
        rulings = self.rulings.filter(act__in=[Act.REMOVAL, Act.READMISSION]).order_by("pk")
        latest = dict(rulings.values_list("entrant__player", "act"))
        return {player for player, act in latest.items() if act == Act.REMOVAL}


class Organiser(models.Model):
    """The first of a tournament's is its founder, who alone can take the job back from others."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "organisers", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, "organising")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_job_an_organiser")
        ]

    def __str__(self) -> str:
        return str(self.player)


class Attendance(models.TextChoices):
    PLAYING = "playing"
    AWAY = "away", _("Sitting out")  # did not come to a match, and has not said that they are back
    WITHDRAWN = "withdrawn", _("Withdrew")
    REMOVED = "removed", _("Taken out")


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, "entrants", db_index=False)
    number = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, "entries")
    name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    presence = models.CharField(max_length=9, choices=Attendance, default=Attendance.PLAYING)
    sits_out_round = models.PositiveSmallIntegerField(null=True, blank=True)
    in_standings = models.BooleanField(default=True, help_text="Off if they left before round 1.")
    late = models.BooleanField(default=False)
    superseded = models.BooleanField(
        default=False, help_text="Its player entered twice: as a guest, and as their account."
    )
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="At the end.")
    joined_at = models.DateTimeField(default=timezone.now)
    before_suspension = models.JSONField(blank=True, default=dict, db_default={})

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_entrant_a_number"),
            models.UniqueConstraint(
                fields=["tournament", "player"],
                condition=Q(superseded=False),
                name="one_entrant_a_player",
            ),
        ]

    def __str__(self) -> str:
        return self.name or str(_("Anonymous"))


class Outcome(models.TextChoices):
    """How a pairing was decided."""

    PLAYED = "played"
    BYE = "bye", _("Free round")
    NO_SHOW = "no-show", _("Did not come")
    FORFEIT = "forfeit", _("Forfeit")
    CORRECTED = "corrected", _("Corrected")
    DEADLINE = "deadline", _("Decided at the deadline")
    UNFINISHED = "unfinished", _("Not finished")
    DRAWN = "drawn", _("Not finished")  # level when a class's round was ended: half a point each


class PairingQuerySet(models.QuerySet["Pairing"]):
    def open(self) -> "PairingQuerySet":
        return self.filter(outcome="")

    def just_played(self) -> "PairingQuerySet":
        """Those whose match is over, and whose result is yet to be stored here."""
        single_game = Q(game__match=None, game__status=Status.FINISHED)
        return self.open().filter(single_game | Q(game__match__status=Status.FINISHED))

    def of(self, entrant: Entrant) -> "PairingQuerySet":
        return self.filter(Q(first=entrant) | Q(second=entrant))


class Pairing(models.Model):
    """Two entrants in seat order, or one who has a bye. Its result may differ from its games'."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "pairings", db_index=False)
    round = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entrant, models.CASCADE, "+")
    second = models.ForeignKey(Entrant, models.CASCADE, "+", null=True, blank=True)
    game = models.OneToOneField(
        Game, models.PROTECT, related_name="+", null=True, blank=True, help_text="Its first."
    )

    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    winning_seat = models.PositiveSmallIntegerField(null=True, blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)
    skill = models.FloatField(null=True, blank=True, help_text="Of seat 1. The two add up to 1.")

    # Whether each has seen the table. They then count as having come, and need no mail.
    first_arrived = models.BooleanField(default=False)
    second_arrived = models.BooleanField(default=False)

    # Work for the background worker.
    seat_due_at = models.DateTimeField(
        null=True, blank=True, help_text="Set while one of the two is in another fast game."
    )
    skill_due_at = models.DateTimeField(null=True, blank=True)
    notice_due_at = models.DateTimeField(null=True, blank=True)
    stop_due_at = models.DateTimeField(null=True, blank=True)

    objects = PairingQuerySet.as_manager()

    class Meta:
        ordering = ["round", "table"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round", "table"], name="one_pairing_a_table"
            )
        ]
        indexes = [
            models.Index(fields=["tournament"], name="pairing_open", condition=Q(outcome="")),
            _index_where_set("pairing", "seat_due_at"),
            _index_where_set("pairing", "skill_due_at"),
            _index_where_set("pairing", "notice_due_at"),
            _index_where_set("pairing", "stop_due_at"),
        ]

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.table}"

    @property
    def entrants(self) -> list[Entrant]:
        return [self.first, self.second] if self.second else [self.first]

    def seat_of(self, entrant: Entrant) -> int:
        return 1 if entrant.pk == self.first_id else 2

    def has_arrived(self, seat: int) -> bool:
        return self.first_arrived if seat == 1 else self.second_arrived


class Act(models.TextChoices):
    FORFEIT = "forfeit"
    CORRECTION = "correction"
    REMOVAL = "removal"
    READMISSION = "readmission"
    NEW_TERMS = "new-terms"
    EXTRA_ROUND = "extra-round"
    EARLY_END = "early-end"
    NOT_STARTED = "not-started"  # by nobody: too few had joined at the set time
    # By the site's staff, who are not named. Undoing the act removes the ruling.
    STAFF_NAME = "staff-name"
    UNLISTED = "unlisted"
    STAFF_END = "staff-end"


TERMS = {
    "starts_at": _("the start"),
    "rounds": _("the number of rounds"),
    "first_to": _("the length of a match"),
    "clock": _("the time for each move"),
    "deadline": _("the time for each match"),
    "pause": _("the break between rounds"),
    "all_at_once": _("whether all matches begin at once"),
    "rules": _("the rules"),
    "rated": _("whether it is rated"),
}


class Ruling(models.Model):
    """An organiser's act, which everyone can read. It is never changed."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, "rulings")
    act = models.CharField(max_length=11, choices=Act)
    by = models.ForeignKey(Player, models.PROTECT, "rulings", null=True, blank=True)
    pairing = models.ForeignKey(Pairing, models.CASCADE, "rulings", null=True, blank=True)
    entrant = models.ForeignKey(
        Entrant, models.CASCADE, "+", null=True, blank=True, help_text="For a result: the winner."
    )
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    terms = models.JSONField(blank=True, default=list, db_default=[], help_text="Those changed.")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.act

    @property
    def changed_terms(self) -> list[str]:
        return [str(label) for name, label in TERMS.items() if name in self.terms]
