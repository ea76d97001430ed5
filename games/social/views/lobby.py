"""The lobby and the leaderboard."""

from urllib.parse import urlencode
from zlib import crc32

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import play
from games.play.setup import PUBLIC_CLOCK
from games.social import lobby, ratings, visitors
from games.social.forms import LobbyForm
from games.social.models.ratings import SETTLED_GAMES, SETTLED_OPPONENTS, Rating
from games.web.forms import cleaned_or_refused
from games.web.http import HtmxRequest, page_number
from games.web.identity import visitor

PLAYERS_A_PAGE = 50


@require_safe
def public_games(request: HtmxRequest) -> HttpResponse:
    """For htmx, only the lists, or 204 while they are still as `?seen=` says."""
    player, shown = visitor(request).player, cleaned_or_refused(LobbyForm(request.GET))
    play.attend_everywhere(player)
    visitors.note(request)
    here = lobby.people_here(visitors.key_of(request), is_poll=bool(request.htmx))
    waiting = lobby.open_listing(player, shown["open"])
    playing = lobby.watch_listing(shown["watch"])
    versions = [game.version for game in waiting.best if game.pk in waiting.ids]
    seen = crc32(str([waiting.ids, playing.ids, waiting.not_shown, versions, here]).encode())
    refresh = urlencode({"seen": seen, "open": waiting.ids, "watch": playing.ids}, doseq=True)
    context = {
        "waiting": waiting,
        "playing": playing,
        "refresh": refresh,
        "here": here,
        "you": player,
    }
    if not request.htmx:
        yours = player and Rating.objects.filter(player=player).first()
        context |= {"usual_clock": PUBLIC_CLOCK, "your_rating": yours}
        return render(request, "social/lobby.html", context)
    if shown["seen"] == str(seen):
        return HttpResponse(status=204)
    return render(request, "social/_lobby_refresh.html", context)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    number = page_number(request)
    skipped = (number - 1) * PLAYERS_A_PAGE
    # One row too many tells whether there is a next page, without counting them all.
    found = ratings.leaderboard(skipped, PLAYERS_A_PAGE + 1)
    if skipped and not found:
        raise Http404
    player = visitor(request).player
    context = {
        "page": {"number": number, "has_next": len(found) > PLAYERS_A_PAGE},
        "rows": list(enumerate(found[:PLAYERS_A_PAGE], skipped + 1)),
        "yours": player and Rating.objects.filter(player=player).first(),
        "settled_games": SETTLED_GAMES,
        "settled_opponents": SETTLED_OPPONENTS,
    }
    return render(request, "social/leaderboard.html", context)
