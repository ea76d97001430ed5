"""The forms of moderation. A page at the desk has several, and a button's `act` says which."""

from collections.abc import Mapping
from typing import TypeVar

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.club.forms import TextField
from games.club.moderation import measures, renaming, results
from games.club.moderation.acts import Decision
from games.club.moderation.models import Measure
from games.club.moderation.reports import visible_to
from games.models import Game, Player
from games.models.player import MAX_REASON_LENGTH
from games.play.contests import Contest
from games.refusals import BadField, Conflict
from games.social import reports
from games.web.forms import RawTextField, TickField, cleaned_or_refused

_NO_LENGTH = gettext_lazy("Choose how long the mute lasts.")


class ActForm(forms.Form):
    why = TextField(max_length=MAX_REASON_LENGTH)

    def decision(self, by: User) -> Decision:
        """Raises `BadField` if any field is wrong."""
        return Decision.of(by, cleaned_or_refused(self)["why"])


F = TypeVar("F", bound=ActForm)


def bind_chosen(acts: Mapping[str, type[F]], data: QueryDict) -> F:
    if form_class := acts.get(data.get("act", "")):
        return form_class(data)
    raise BadField


class PlayerForm(ActForm):
    # Each is the id of the latest report that the page showed, so that later ones stay open.
    close_reports = forms.IntegerField(required=False)
    remove_messages = forms.IntegerField(required=False)

    def save(self, player: Player, by: User) -> str:
        """Act on the player and on the reports about them. Return a message for the moderator."""
        decision = self.decision(by)
        message = self.act(player, decision)
        about = visible_to(by).filter(author=player, handled=False)
        if up_to := self.cleaned_data["remove_messages"]:
            of_messages = about.filter(pk__lte=up_to, message__isnull=False)
            reports.close(of_messages, *decision, remove_messages=True)
        if up_to := self.cleaned_data["close_reports"]:
            reports.close(about.filter(pk__lte=up_to), *decision)
        return message

    def act(self, player: Player, decision: Decision) -> str:
        raise NotImplementedError


class WarnForm(PlayerForm):
    def act(self, player: Player, decision: Decision) -> str:
        measures.warn(player, decision)
        return _("They will see your warning on their next page.")


class MuteForm(PlayerForm):
    hours = forms.TypedChoiceField(
        choices=[(hours, str(hours)) for hours in measures.MUTE_HOURS],
        coerce=int,
        error_messages={"required": _NO_LENGTH, "invalid_choice": _NO_LENGTH},
    )

    def act(self, player: Player, decision: Decision) -> str:
        measures.mute(player, self.cleaned_data["hours"], decision)
        return _("They are muted.")


class RenameForm(PlayerForm):
    name = RawTextField()
    ban = forms.Field(required=False, widget=forms.CheckboxSelectMultiple)

    def act(self, player: Player, decision: Decision) -> str:
        renaming.rename(player, self.cleaned_data["name"], self.cleaned_data["ban"], decision)
        return _("They are now called %(name)s.") % {"name": player}


class SuspendForm(PlayerForm):
    def act(self, player: Player, decision: Decision) -> str:
        measures.suspend(player, decision)
        return _("They are suspended.")


class LiftForm(PlayerForm):
    def act(self, player: Player, decision: Decision) -> str:
        return _undone(measures.lift_suspension(player, decision), player, decision)


class UndoForm(PlayerForm):
    measure = forms.IntegerField(required=False)

    def act(self, player: Player, decision: Decision) -> str:
        undoable = player.measures.exclude(kind=Measure.Kind.VOID)
        measure = undoable.filter(pk=self.cleaned_data["measure"]).first()
        if measure is None:
            raise measures.already_undone()
        undo = renaming.give_back if measure.kind == Measure.Kind.NAME else measures.take_back
        return _undone(undo(measure, decision), player, decision)


def _undone(sentences: list[str], player: Player, decision: Decision) -> str:
    if visible_to(decision.by).filter(author=player, handled=True).exists():
        sentences.append(_("Closed reports stay closed, and removed messages stay removed."))
    return " ".join(sentences)


PLAYER_ACTS: dict[str, type[PlayerForm]] = {
    "warn": WarnForm,
    "mute": MuteForm,
    "rename": RenameForm,
    "suspend": SuspendForm,
    "lift": LiftForm,
    "undo": UndoForm,
}


class GameForm(ActForm):
    def save(self, contest: Contest, by: User) -> str:
        """Act on the game or match. Return a message for the moderator."""
        raise NotImplementedError


class VoidForm(GameForm):
    def save(self, contest: Contest, by: User) -> str:
        results.void(contest, self.decision(by))
        return _("The result is void, and the points are given back.")


class RestoreForm(GameForm):
    def save(self, contest: Contest, by: User) -> str:
        return " ".join(results.restore(contest, self.decision(by)))


class EndForm(GameForm):
    # The game's `progress` when the page was shown.
    seen = RawTextField()

    def save(self, contest: Contest, by: User) -> str:
        decision, game = self.decision(by), contest.present_game
        if self.cleaned_data["seen"] not in ("", progress(game)):
            raise Conflict(_("Someone has moved since you opened this page. Look again first."))
        results.end(game, decision)
        return _("The game is ended.")


def progress(game: Game) -> str:
    return f"{game.number} {game.status} {game.turn}"


GAME_ACTS: dict[str, type[GameForm]] = {"void": VoidForm, "restore": RestoreForm, "end": EndForm}


class ReportListForm(forms.Form):
    closed = TickField()


class HandleReportForm(ActForm):
    report = forms.IntegerField(required=False)
    act = forms.ChoiceField(choices=[(act, act) for act in ("close", "remove", "reopen")])


class WhomToReportForm(forms.Form):
    """The query names an account (`player`), or a `game` and perhaps a `seat` at it."""

    player = RawTextField()
    game = RawTextField()
    seat = RawTextField()


class ReportForm(forms.Form):
    """A player's report. `games.social.reports` checks its kind and its reason."""

    # The reported player's id and name, signed.
    about = RawTextField()
    kind = RawTextField()
    reason = RawTextField()
    block = TickField()


class NotesReadForm(forms.Form):
    up_to = forms.IntegerField(required=False)
