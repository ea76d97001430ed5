"""Finding a player at the desk, and their page there."""

from functools import partial

from django.contrib import messages
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts import usernames
from games.club.forms import SearchForm
from games.club.moderation import acts, measures, renaming
from games.club.moderation.acts import Decision
from games.club.moderation.models import Measure
from games.club.moderation.reports import visible_to
from games.models import Game, Player
from games.models.player import barred, barred_among
from games.play.history import with_seats
from games.refusals import BadField, Refusal
from games.social import reports
from games.web.errors import refused
from games.web.http import whole_number
from games.web.staff import acting_user, staff_only

MAX_FOUND, MAX_SHOWN = 30, 10


class NoSuchPlayer(Refusal):
    status, code = 404, "no-such-player"
    message = gettext_lazy("That player has since signed up, or left the site.")


@require_safe
@staff_only
def find(request: HttpRequest) -> HttpResponse:
    """By any part of a name. With none, it lists those who are suspended or muted."""
    search = SearchForm(request.GET)
    typed = search.sought
    wanted = _called(search) if typed else barred() | Q(muted_until__gt=timezone.now())
    found = Player.objects.filter(wanted).exclude(name="").select_related("user")
    accounts_first = found.order_by(F("user").desc(nulls_last=True), "-pk")
    players = list(accounts_first[: MAX_FOUND + 1])
    context = {
        "typed": typed,
        "refusal": search.refusal,
        "players": players[:MAX_FOUND],
        "more": players[MAX_FOUND:],
    }
    status = BadField.status if search.errors else 200
    return render(request, "club/moderation/players.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_only
def player_page(request: HttpRequest, number: int) -> HttpResponse:
    player = Player.objects.filter(pk=number).exclude(name="").first()
    if player is None:
        raise NoSuchPlayer
    if request.method != "POST":
        return _page(request, player)
    form, user = request.POST, acting_user(request)
    try:
        decision = Decision.of(user, form.get("why", ""))
        messages.success(request, _act(player, form, decision))
    except Refusal as refusal:
        return refused(request, refusal, partial(_page, request, player, refusal))
    about = visible_to(user).filter(author=player, handled=False)
    if up_to := whole_number(form.get("remove_messages")):
        of_messages = about.filter(pk__lte=up_to, message__isnull=False)
        reports.close(of_messages, *decision, remove_messages=True)
    if up_to := whole_number(form.get("close_reports")):
        reports.close(about.filter(pk__lte=up_to), *decision)
    return redirect("desk-player", number)


def _called(search: SearchForm) -> Q:
    typed, by_name = search.sought, search.contained_in("name")
    user = usernames.follow(typed) or usernames.find_former(typed, removed_by_staff=True)
    return by_name | Q(user=user) if user else by_name


def _act(player: Player, form: QueryDict, decision: Decision) -> str:
    """Do what the form asks, and say what was done."""
    match form.get("act"):
        case "warn":
            measures.warn(player, decision)
            return _("They will see your warning on their next page.")
        case "mute":
            measures.mute(player, whole_number(form.get("hours")), decision)
            return _("They are muted.")
        case "rename":
            renaming.rename(player, form.get("name", ""), form.getlist("ban"), decision)
            return _("They are now called %(name)s.") % {"name": player}
        case "suspend":
            measures.suspend(player, decision)
            return _("They are suspended.")
        case "lift":
            undone = measures.lift_suspension(player, decision)
        case "undo":
            undone = _undo(player, whole_number(form.get("measure")), decision)
        case _:
            raise BadField
    if visible_to(decision.by).filter(author=player, handled=True).exists():
        undone.append(_("Closed reports stay closed, and removed messages stay removed."))
    return " ".join(undone)


def _undo(player: Player, number: int | None, decision: Decision) -> list[str]:
    measure = player.measures.exclude(kind=Measure.Kind.VOID).filter(pk=number or 0).first()
    if measure is None:
        raise measures.already_undone()
    undo = renaming.give_back if measure.kind == Measure.Kind.NAME else measures.take_back
    return undo(measure, decision)


def _page(request: HttpRequest, player: Player, refusal: Refusal | None = None) -> HttpResponse:
    user, form = acting_user(request), request.POST
    about = visible_to(user).filter(author=player).order_by("-pk")
    open_reports = list(about.filter(handled=False)[:MAX_FOUND])
    reported_names = {player.name, *(report.author_name for report in open_reports)}
    latest = player.seats.order_by("-pk").values("game")[:MAX_SHOWN]
    context = {
        "player": player,
        "is_barred": bool(barred_among([player.pk])),
        "may_act": acts.may_act_on(user, player),
        "measures": player.measures.select_related("game")[:MAX_FOUND],
        "last_renaming": player.measures.filter(kind=Measure.Kind.NAME).first(),
        "open_reports": open_reports,
        "has_reported_messages": any(report.message_id for report in open_reports),
        "closed_reports": about.filter(handled=True).count(),
        "names": renaming.names_used(player),
        "to_ban": form.getlist("ban") if form.get("act") == "rename" else reported_names,
        "mutes": [(hours, hours * 3600) for hours in measures.MUTE_HOURS],
        "games": with_seats(Game.objects.filter(pk__in=latest).order_by("-pk")),
        "sent": form,
        "sent_for": whole_number(form.get("measure")),
        "refusal": refusal,
    }
    return render(request, "club/moderation/player.html", context)
