"""Reporting a name, a profile or a challenge, and closing reports. `chat` reports a message."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Player
from games.models.player import unless_merged
from games.models.transactions import writing
from games.names import clean_line
from games.play.locks import lock_players
from games.refusals import BadField
from games.social import chat, desk
from games.social.models.chat import MAX_LENGTH, Message, Report

Kind = Report.Kind
LINES_BEFORE = 10


class Subject(NamedTuple):
    """A player as the reporter met them: under this name, and perhaps at this table."""

    player: Player
    name: str
    game: Game | None = None

    def kinds(self, reporter: Player) -> list[Kind]:
        """What the reporter can complain of, the likeliest first."""
        game = self.game
        challenged = (
            game is not None
            and game.creator_id == self.player.pk
            and any(not seat.taken for seat in game.seats_held_by(reporter.pk))
        )
        kinds = [Kind.CHALLENGE, Kind.NAME] if challenged else [Kind.NAME]
        return kinds if self.player.is_guest else [*kinds, Kind.PROFILE]


def report(subject: Subject, reporter: Player, kind: str, reason: str) -> None:
    """Making the same report while it is still open changes nothing."""
    if subject.player == reporter:
        raise BadField(_("You cannot report yourself."))
    if kind not in subject.kinds(reporter):
        raise BadField(_("Choose what you are reporting."))
    reason = clean_line(reason, MAX_LENGTH)
    chat.REPORTS.spend(reporter.pk)
    with unless_merged(reporter, subject.player), writing():
        lock_players([reporter.pk, subject.player.pk])
        fields = {"kind": kind, "author": subject.player, "author_name": subject.name}
        fields |= {"reporter": reporter, "reason": reason, "handled": False}
        if not Report.objects.filter(**fields).exists():
            Report.objects.create(**fields, game=subject.game, sent_at=timezone.now())


def said_before(report: Report) -> list[Message]:
    """The messages that led up to a reported one, the oldest first."""
    if report.kind != Kind.MESSAGE:
        return []
    earlier = Message.objects.filter(game=report.game_id, sent_at__lt=report.sent_at)
    return list(earlier.select_related("seat").order_by("-number")[:LINES_BEFORE])[::-1]


def close(reports: QuerySet[Report], by: User, why: str, *, remove_messages: bool = False) -> None:
    with writing():
        for report in _locked(reports):
            if remove_messages and chat.remove(Message.objects.filter(pk=report.message_id or 0)):
                desk.MESSAGE_REMOVED.log(by, player=report.author, why=why)
            if Report.objects.filter(pk=report.pk, handled=False).update(handled=True):
                desk.REPORT_CLOSED.log(by, player=report.author, why=why)


def reopen(reports: QuerySet[Report], by: User, why: str) -> None:
    with writing():
        for report in _locked(reports):
            if Report.objects.filter(pk=report.pk, handled=True).update(handled=False):
                desk.REPORT_REOPENED.log(by, player=report.author, why=why)


def _locked(reports: QuerySet[Report]) -> Iterable[Report]:
    """Lock their authors, whom the log will point at, and read the reports afresh."""
    lock_players(list(reports.values_list("author", flat=True)))
    return list(reports.order_by("pk"))
