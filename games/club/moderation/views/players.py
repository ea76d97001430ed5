"""Finding a player at the desk, and their page there."""

from functools import partial

from django.contrib import messages
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts import usernames
from games.club.forms import SearchForm
from games.club.moderation import acts, measures, renaming
from games.club.moderation.forms import PLAYER_ACTS, PlayerForm, RenameForm, bind_chosen
from games.club.moderation.models import Measure
from games.club.moderation.reports import visible_to
from games.models import Game, Player
from games.models.player import barred, barred_among
from games.play.history import with_seats
from games.refusals import BadField, Refusal
from games.web.errors import refused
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
    form = bind_chosen(PLAYER_ACTS, request.POST)
    try:
        messages.success(request, form.save(player, acting_user(request)))
    except Refusal as refusal:
        return refused(request, refusal, partial(_page, request, player, form, refusal))
    return redirect("desk-player", number)


def _called(search: SearchForm) -> Q:
    typed, by_name = search.sought, search.contained_in("name")
    user = usernames.follow(typed) or usernames.find_former(typed, removed_by_staff=True)
    return by_name | Q(user=user) if user else by_name


def _page(
    request: HttpRequest,
    player: Player,
    form: PlayerForm | None = None,
    refusal: Refusal | None = None,
) -> HttpResponse:
    user = acting_user(request)
    about = visible_to(user).filter(author=player).order_by("-pk")
    open_reports = list(about.filter(handled=False)[:MAX_FOUND])
    reported_names = {player.name, *(report.author_name for report in open_reports)}
    latest = player.seats.order_by("-pk").values("game")[:MAX_SHOWN]
    context = {
        "player": player,
        "is_suspended": bool(barred_among([player.pk])),
        "may_act": acts.may_act_on(user, player),
        "measures": player.measures.select_related("game")[:MAX_FOUND],
        "last_renaming": player.measures.filter(kind=Measure.Kind.NAME).first(),
        "open_reports": open_reports,
        "has_reported_messages": any(report.message_id for report in open_reports),
        "closed_reports": about.filter(handled=True).count(),
        "names": renaming.names_used(player),
        "to_ban": form["ban"].value() if isinstance(form, RenameForm) else reported_names,
        "mutes": [(hours, hours * 3600) for hours in measures.MUTE_HOURS],
        "games": with_seats(Game.objects.filter(pk__in=latest).order_by("-pk")),
        "sent": form.data if form else {},
        "sent_for": form.cleaned_data.get("measure") if form else None,
        "refusal": refusal,
    }
    return render(request, "club/moderation/player.html", context)
