"""The list of tournaments, and setting one up."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone

from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.models import Player, Status
from games.models.blocks import Block
from games.play.setup import DAY
from games.refusals import BadField, Refusal
from games.tournaments import estimates, plan
from games.tournaments.models import MAX_ENTRANTS, Organiser, System, Tournament
from games.web import limits
from games.web.errors import refused
from games.web.http import is_htmx, ticked, whole_number
from games.web.identity import visitor

SHOWN_IN_A_LIST = 30
PRESETS: dict[str, dict[str, object]] = {
    System.SWISS: {"rounds": 4, "first_to": 2, "clock": 30, "pause": plan.USUAL_PAUSE},
    System.ROUND_ROBIN: {"first_to": 1, "clock": DAY, "pause": 0, "deadline": 14 * DAY},
}
CHOICES: dict[str, dict[str, list[int]]] = {
    System.SWISS: {
        "rounds": list(range(1, 13)),
        "first_to": [1, 2, 3, 5],
        "clock": [15, 30, 60, 120],
        "pause": [0, 30, 60, 120, 300, 600],
    },
    System.ROUND_ROBIN: {
        "first_to": [1, 2, 3, 5],
        "clock": [days * DAY for days in (1, 2, 3, 7)],
        "deadline": [days * DAY for days in (7, 14, 21, 28, 42, 60, 90)],
    },
}
LEAGUE_SIZES = (4, 8)
MAX_UTC_OFFSET = 14 * 60


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    player = visitor(request).player
    yours = _theirs(player) if player else Tournament.objects.none()
    listed = Tournament.objects.filter(listed=True).exclude(pk__in=yours.values("pk"))
    if player:
        hidden = Organiser.objects.filter(player__in=Block.objects.kept_from(player))
        listed = listed.exclude(pk__in=hidden.values("tournament"))
    over = Q(status=Status.FINISHED)
    context = {
        "yours": _newest(yours.exclude(over)),
        "open": _newest(listed.filter(status__in=[Status.WAITING, Status.PLAYING])),
        "yours_over": _newest(yours.filter(over)),
        "over": _newest(listed.filter(over, round__gt=0)),
    }
    return render(request, "tournaments/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    """For htmx, a GET gives only the estimate. With no script, the button `estimate` does."""
    form = _with_preset(request.POST if request.method == "POST" else request.GET)
    if request.method != "POST" or "estimate" in form:
        return _form_page(request, form)
    try:
        chosen = _read(form, _read_start(form)).checked()
        plan.NEW_TOURNAMENTS.spend(limits.address(request))
        browser = visitor(request)
        tournament = plan.create(browser.player or browser.named(_("Guest")), chosen)
    except Refusal as refusal:
        problem = refusal
        return refused(request, problem, lambda: _form_page(request, form, problem))
    return redirect(tournament)


def _theirs(player: Player) -> QuerySet[Tournament]:
    entered = player.entries.filter(in_standings=True).values("tournament")
    organised = player.organising.order_by().values("tournament")
    return Tournament.objects.filter(pk__in=entered.union(organised))


def _newest(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    ids = list(tournaments.order_by("-pk").values_list("pk", flat=True)[:SHOWN_IN_A_LIST])
    size = Count("entrants", filter=Q(entrants__in_standings=True))
    return Tournament.objects.filter(pk__in=ids).annotate(size=size).order_by("-pk")


def _with_preset(given: QueryDict) -> QueryDict:
    form = given.copy()
    form.setdefault("system", System.SWISS.value)
    form.setdefault("rules", "basic")
    for field, value in PRESETS.get(form.get("system", ""), {}).items():
        form.setdefault(field, str(value))
    return form


def _read(form: QueryDict, starts_at: datetime | None = None) -> plan.Plan:
    pause = whole_number(form.get("pause"))
    return plan.Plan(
        name=form.get("name", ""),
        system=form.get("system", ""),
        rules=form.get("rules", ""),
        first_to=whole_number(form.get("first_to")) or 0,
        clock=whole_number(form.get("clock")) or 0,
        rounds=whole_number(form.get("rounds")),
        pause=-1 if pause is None else pause,
        deadline=(whole_number(form.get("deadline")) or 0) if form.get("deadline") else None,
        all_at_once=ticked(form.get("all_at_once")),
        rated=ticked(form.get("rated")),
        listed=ticked(form.get("listed")),
        starts_at=starts_at,
    )


def _read_start(form: QueryDict) -> datetime | None:
    """`starts_at` is a local time, `utc_offset` minutes ahead of UTC. A script fills that in."""
    if not (text := form.get("starts_at")):
        return None
    offset = whole_number(form.get("utc_offset") or "0")
    if offset is not None and abs(offset) <= MAX_UTC_OFFSET:
        with suppress(ValueError, OverflowError):
            given = datetime.fromisoformat(text)
            if given.tzinfo:
                return given.astimezone(UTC)
            return given.replace(tzinfo=UTC) - timedelta(minutes=offset)
    raise BadField(_("The start could not be read. Give a date and a time, or leave it empty."))


def _form_page(
    request: HttpRequest, form: QueryDict, refusal: Refusal | None = None
) -> HttpResponse:
    is_league = form.get("system") == System.ROUND_ROBIN
    context = {
        "form": form,
        "refusal": refusal,
        "is_league": is_league,
        "all_at_once": ticked(form.get("all_at_once")),
        "choices": CHOICES[System.ROUND_ROBIN if is_league else System.SWISS],
        "lengths": _lengths(_read(form)),
        "offsets": _offsets(),
        "shows_all": refusal or "estimate" in form,
    }
    template = "_estimate" if is_htmx(request) and request.method != "POST" else "new"
    return render(request, f"tournaments/{template}.html", context)


def _lengths(chosen: plan.Plan) -> list[tuple[int, int]]:
    """Seconds for a few sizes of field, or for one if the size does not matter."""
    try:
        chosen.check_format()
    except BadField:
        return []
    by_size = chosen.system == System.ROUND_ROBIN and not chosen.all_at_once
    sizes = LEAGUE_SIZES if by_size else (MAX_ENTRANTS[chosen.system],)
    return [(size, int(estimates.length(chosen, size).total_seconds())) for size in sizes]


def _offsets() -> list[tuple[str, str]]:
    minutes = sorted({*range(-12 * 60, MAX_UTC_OFFSET + 1, 30), 345, 525, 765, 825})
    return [(str(n), timezone(timedelta(minutes=n)).tzname(None)) for n in minutes]
