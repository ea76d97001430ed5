"""At the table of a tournament's game: which round it is, and the way back."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone

from games.table import slots
from games.table.scene import Scene
from games.tournaments.changing import phase_topic
from games.tournaments.models import Outcome, Pairing

# Whoever opens a match later than this has come to look at it, and is not led away.
JUST_ENDED = timedelta(seconds=60)


@slots.fills(slots.Place.HEAD)
def script(request: HttpRequest, scene: Scene) -> str:
    return _draw("head", scene) if scene.you and scene.live else ""


@slots.fills(slots.Place.NOTE)
def round_note(request: HttpRequest, scene: Scene) -> str:
    return _draw("note", scene)


@slots.fills(slots.Place.NEXT)
def way_back(request: HttpRequest, scene: Scene) -> str:
    return _draw("way_back", scene)


def _draw(name: str, scene: Scene) -> str:
    if not scene.game.in_tournament:
        return ""
    if "tournament_context" not in vars(scene):  # One query serves all three places.
        vars(scene)["tournament_context"] = _context(scene)
    context = vars(scene)["tournament_context"]
    return render_to_string(f"tournaments/table/_{name}.html", context) if context else ""


def _context(scene: Scene) -> dict[str, Any]:
    game = scene.game
    first = {"game__match": game.match_id} if game.match_id else {"game": game.pk}
    pairing = Pairing.objects.filter(**first).select_related("tournament").first()
    # A game's link must not give a private tournament's away.
    if pairing is None or not (scene.you or pairing.tournament.listed):
        return {}
    tournament, is_over = pairing.tournament, scene.contest.finished
    at_the_screen = bool(scene.you and scene.live and tournament.is_fast)
    just_ended = is_over and game.finished_at and timezone.now() - game.finished_at < JUST_ENDED
    no_longer_counts = not is_over and pairing.outcome not in ("", Outcome.PLAYED)
    return {
        "tournament": tournament,
        "pairing": pairing,
        "no_longer_counts": no_longer_counts,
        "returns": at_the_screen and just_ended,
        "topic": phase_topic(tournament) if at_the_screen and not tournament.finished else "",
    }
