"""What an invitation says and offers, at the table and in a notice."""

from urllib.parse import unquote

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.drawing import words
from games.models import Circle, Game
from games.play import starting_early
from games.rules import RuleSet
from games.table.scene import Scene
from games.web import site

# A name that was typed in an invitation before a detour, by a browser with no script.
NAME_COOKIE = "typed_name"


def terms(game: Game) -> list[str]:
    """All that a player agrees to by joining, a few words each. The rules come first."""
    bots = sum(bool(seat.bot) for seat in game.seats)
    players = ngettext("%(n)s player", "%(n)s players", game.players) % {"n": game.players}
    if bots:
        text = ngettext(
            "%(players)s, of whom %(n)s is a computer",
            "%(players)s, of whom %(n)s are computers",
            bots,
        )
        players = text % {"players": players, "n": bots}
    said = [_("Basic rules") if game.rules == RuleSet.BASIC else _("Publisher’s rules"), players]
    if game.first_to > 1:
        said.append(_("First to %(n)s wins the match") % {"n": game.first_to})
    else:
        said.append(_("One game"))
    if game.clock:
        said.append(_("%(time)s a move") % {"time": words.duration(game.clock)})
    else:
        said.append(_("No time limit"))
    only_if = {
        _("Rated"): game.rated,
        _("Plain table: it does not show who is near a win"): game.is_plain,
        _("Listed in the lobby, so anyone can watch"): game.public,
        _("No chat"): game.chat_closed or site.current().chat_off,
    }
    return said + [term for term, holds in only_if.items() if holds]


def context(request: HttpRequest, scene: Scene) -> dict[str, object]:
    game = scene.game
    met_in = game.rematch_of_id or (scene.reserved_for_you and Circle.objects.of_game(game))
    return {
        "terms": terms(game),
        "have_played": bool(met_in),
        "typed_name": request.POST.get("name") or unquote(request.COOKIES.get(NAME_COOKIE, "")),
        "seated": starting_early.taken_seats(game),
        "may_start_early": starting_early.may_start_early(game, scene.player),
    }
