from functools import partial
from itertools import takewhile

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Max, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.circles import playing, summaries
from games.circles.forms import HideForm, PlayAgainForm
from games.circles.score import Side
from games.circles.summaries import Summary
from games.drawing import words
from games.models import Circle, Game, Member, Player, Result, Status
from games.models.transactions import writing
from games.play.history import PAGE_SIZE, just_declined, with_seats
from games.refusals import Forbidden, Refusal
from games.social import chat
from games.social.forms import MessageForm, PollForm
from games.table.cards import cards_for
from games.web import limits
from games.web.errors import refused
from games.web.forms import cleaned_or_refused
from games.web.fragments import live_view, mark_live
from games.web.http import HtmxRequest, page_number
from games.web.identity import visitor

RESULTS_IN_THE_RUN = 12
RESULTS_LISTED = 3
MESSAGES_SHOWN = 6


@require_safe
@never_cache
def everyone(request: HttpRequest) -> HttpResponse:
    """All of a player's circles. Those that are hidden or closed come last."""
    player = visitor(request).player
    if player is None:
        return render(request, "circles/list.html")
    members = summaries.memberships(player)
    members = members.order_by("hidden", "closed", *members.query.order_by)
    shown = Paginator(members, PAGE_SIZE).get_page(page_number(request))
    unread = summaries.unread(player, [m for m in shown if not (m.hidden or m.closed)])
    rows = [(each, unread.get(each.circle.pk)) for each in summaries.summarise(shown)]
    return render(request, "circles/list.html", {"page": shown, "rows": rows})


@require_safe
@never_cache
def page(request: HttpRequest, circle_id: str) -> HttpResponse:
    circle = Circle.objects.find(circle_id)
    player = visitor(request).player_in(circle)
    if player and (summary := summaries.summary_of(circle, player)):
        return _page(request, summary, player, MessageForm())
    latest = circle.latest_game()
    seats = [latest.seats_held_by(pk)[0] for pk in sorted(circle.people)]
    sides = [Side(seat, 0, False) for seat in seats]
    context = {"circle": circle, "sides": sides, "title": words.listed(sides)}
    return render(request, "circles/outsider.html", context)


@live_view
@require_safe
def news(request: HttpRequest, circle_id: str) -> HttpResponse:
    """A live fragment that is only a version. When that changes, the page fetches itself again."""
    circle = Circle.objects.find(circle_id)
    player = visitor(request).player_in(circle)
    version = _version(circle) if player and player.pk in circle.people else "outsider"
    is_known = cleaned_or_refused(PollForm(request.GET))["version"] == version
    return mark_live(HttpResponse(status=204) if is_known else HttpResponse(version), version)


@require_safe
def history(request: HttpRequest, circle_id: str) -> HttpResponse:
    circle = Circle.objects.find(circle_id)
    player = visitor(request).player_in(circle)
    if not (summary := summaries.summary_of(circle, player)):
        return redirect(circle)
    shown = Paginator(summaries.played(circle), PAGE_SIZE).get_page(page_number(request))
    context = {"summary": summary, "page": shown, "cards": cards_for(player, with_seats(shown))}
    return render(request, "circles/history.html", context)


@require_POST
def play_again(request: HttpRequest, circle_id: str) -> HttpResponse:
    summary, player = _member(request, circle_id)
    try:
        sent = cleaned_or_refused(PlayAgainForm(request.POST))
        limits.spend_new_game(request, player)
        terms = playing.terms_like(summary, sent["like"])
        return redirect(playing.play_again(summary, player, sent["nonce"], **terms))
    except Refusal as refusal:
        again = partial(_page, request, summary, player, MessageForm(), refusal)
        return refused(request, refusal, again)


@require_POST
def say(request: HtmxRequest, circle_id: str) -> HttpResponse:
    summary, player = _member(request, circle_id)
    form = MessageForm(request.POST)
    try:
        playing.check_open(summary)
        chat.say(summary.latest, player, **cleaned_or_refused(form))
    except Refusal as refusal:
        return refused(request, refusal, partial(_page, request, summary, player, form, refusal))
    if request.htmx:
        return HttpResponse(status=204)
    return redirect(f"{summary.circle.get_absolute_url()}#chat")


@require_POST
def hide(request: HttpRequest, circle_id: str) -> HttpResponse:
    summary, _player = _member(request, circle_id)
    hidden = cleaned_or_refused(HideForm(request.POST))["hidden"]
    with writing():
        Member.objects.filter(pk=summary.member.pk).update(hidden=hidden)
    if hidden:
        messages.success(request, _("This is now hidden from your first page. Nobody is told."))
    return redirect(summary.circle)


def _member(request: HttpRequest, circle_id: str) -> tuple[Summary, Player]:
    circle = Circle.objects.find(circle_id)
    player = visitor(request).player_in(circle)
    if player and (summary := summaries.summary_of(circle, player)):
        return summary, player
    raise Forbidden(_("Only the people who play here can do that."))


def _version(circle: Circle) -> str:
    """Every move, offer and message changes one of the games."""
    return f"{circle.games.aggregate(at=Max('changed_at'))['at'].timestamp():.6f}"


def _page(
    request: HttpRequest,
    summary: Summary,
    player: Player,
    form: MessageForm,
    refusal: Refusal | None = None,
) -> HttpResponse:
    circle = summary.circle
    version = _version(circle)  # Before the rest, so that no later change can be missed.
    played = summaries.played(circle)
    results = with_seats(played[:RESULTS_IN_THE_RUN])
    in_play = with_seats(Game.objects.filter(public_id__in=summary.in_play[:PAGE_SIZE]))
    in_play.sort(key=lambda game: (game.waiting_for_id != player.pk, game.waiting_since))
    run = [_winners(summary, game) for game in results]
    said = list(chat.heard_by(summary.latest, player)[: MESSAGES_SHOWN + 1])
    if said and summary.has_chat and said[0].pk > summary.member.read_up_to:
        chat.mark_read(summary.latest, player, said[0])
    context = {
        "summary": summary,
        "circle": circle,
        "you": player,
        "everyone": words.listed(summary.sides),
        "version": version,
        "topic": chat.topic_of(player.pk),
        "run": run[::-1],
        "on_a_run": run[0][0] if run and len(run[0]) == 1 else None,
        "streak": len(list(takewhile(lambda winners: winners == run[0], run))),
        "totals": played.aggregate(games=Count("pk"), since=Min("started_at")),
        "in_play": cards_for(player, in_play),
        "declined": [game for game in just_declined(player) if game.lineup == circle.lineup],
        **_buttons(in_play, player),
        "results": cards_for(player, results[:RESULTS_LISTED]),
        "said": [(line, summary.side_of(line.sender)) for line in said[:MESSAGES_SHOWN]][::-1],
        "has_earlier": len(said) > MESSAGES_SHOWN,
        "form": form,
        "refusal": refusal,
    }
    return render(request, "circles/page.html", context)


def _buttons(in_play: list[Game], player: Player) -> dict[str, object]:
    """The main button leads to the player's turn, or else to an offer, or else to any game."""
    offers = [game for game in in_play if game.status == Status.WAITING]
    turns = [game for game in in_play if game.started_at and game.waiting_for_id == player.pk]
    invitation = next((game for game in offers if not game.seats_of(player)), None)
    go_to = turns if invitation else turns + offers + in_play
    return {"go_to": next(iter(go_to), None), "invitation": invitation, "has_offer": bool(offers)}


def _winners(summary: Summary, game: Game) -> list[Side]:
    """Empty if a bot won, or nobody did."""
    won = {seat.player_id for seat in game.seats if seat.contest_result == Result.WON}
    return [side for side in summary.sides if side.seat.player_id in won]
