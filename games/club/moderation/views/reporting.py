"""A player reports another's name, profile or challenge."""

from functools import partial

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.accounts import usernames
from games.club.moderation.forms import ReportForm, WhomToReportForm
from games.models import Game, Player, Seat
from games.refusals import BadField, Conflict, Forbidden, Refusal
from games.social import blocks, reports
from games.social.reports import Subject
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.identity import visitor

_TEMPLATE = "club/moderation/report.html"
_SALT = "reported player"


@require_http_methods(["GET", "HEAD", "POST"])
def report_player(request: HttpRequest) -> HttpResponse:
    browser, whom = visitor(request), cleaned_or_refused(WhomToReportForm(request.GET))
    game = Game.objects.find(whom["game"]) if whom["game"] else None
    reporter = browser.player_at(game.public_id) if game else browser.player
    if reporter is None:
        refusal = Forbidden(_("Play a game or log in first."))
        return refused(request, refusal, partial(render, request, _TEMPLATE, {"game": game}))
    others = _others_at(game, reporter) if game else []
    form = ReportForm(request.POST)
    sent = cleaned_or_refused(form)
    subject = _as_shown(sent["about"], game) or _named_in_query(whom, game, others)
    if subject is None:
        if request.method == "POST":
            raise BadField(_("Choose whom you are reporting."))
        return render(request, _TEMPLATE, {"reporter": reporter, "game": game, "others": others})
    if request.method != "POST":
        return _page(request, form, subject, reporter)
    try:
        reports.report(subject, reporter, sent["kind"], sent["reason"])
    except Refusal as refusal:
        return refused(request, refusal, partial(_page, request, form, subject, reporter, refusal))
    if sent["block"] and not browser.used_pass:
        blocks.block(reporter, subject.player)
    messages.success(request, _("Thank you. The people who run this site will look at it."))
    return redirect(game or "home")


def _others_at(game: Game, reporter: Player) -> list[Seat]:
    """One seat for each person, as several may be played on one device."""
    first = {seat.player_id: seat for seat in reversed(game.seats) if seat.player_id and seat.name}
    return [seat for seat in game.seats if seat in first.values() and seat.player_id != reporter.pk]


def _as_shown(about: str, game: Game | None) -> Subject | None:
    """Whom the form was about. Since it was shown, seats may have moved up, or the name changed."""
    if not about:
        return None
    try:
        number, name = signing.loads(about, salt=_SALT)
        return Subject(Player.objects.exclude(name="").get(pk=number), name, game)
    except (signing.BadSignature, Player.DoesNotExist):
        raise Conflict(_("That player has since signed up, or left the site.")) from None


def _named_in_query(whom: dict[str, str], game: Game | None, others: list[Seat]) -> Subject | None:
    if game is None:
        user = usernames.follow(whom["player"])
        player = Player.objects.filter(user=user).first() if user else None
        if player is None:
            raise BadField(_("No account has that username. Check the spelling."))
        return Subject(player, player.name)
    if whom["seat"]:
        others = [seat for seat in others if str(seat.number) == whom["seat"]]
    seat = others[0] if len(others) == 1 else None
    return Subject(seat.player, seat.own_name, game) if seat and seat.player else None


def _page(
    request: HttpRequest,
    form: ReportForm,
    subject: Subject,
    reporter: Player,
    refusal: Refusal | None = None,
) -> HttpResponse:
    kinds = subject.kinds(reporter)
    context = {
        "reporter": reporter,
        "subject": subject,
        "game": subject.game,
        "about": signing.dumps([subject.player.pk, subject.name], salt=_SALT),
        "kinds": kinds,
        "form": form,
        "chosen": form.cleaned_data["kind"] or kinds[0],
        "already_blocked": reporter.blocks.filter(blocked=subject.player).exists(),
        "refusal": refusal,
    }
    return render(request, _TEMPLATE, context)
