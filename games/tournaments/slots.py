"""At the table of a tournament's game: its round, how it was decided, and the way back."""

import html
from datetime import timedelta
from typing import Any, cast

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import strip_tags

from games.matches import page as match_page
from games.models import Game, Player
from games.notify.notices import RESULT_NOTES
from games.play.contests import Contest
from games.table import slots
from games.table.scene import Scene
from games.tournaments.changing import phase_topic
from games.tournaments.entering import entrant_of
from games.tournaments.models import Outcome, Pairing
from games.tournaments.organising import is_organiser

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


@slots.fills(slots.Place.END)
def decision_at_table(request: HttpRequest, scene: Scene) -> str:
    pairing = _pairing_at(scene) if scene.game.in_tournament and scene.contest.finished else None
    return _decision(pairing, scene.game, is_insider=bool(scene.you)) if pairing else ""


def decision_on_match_page(contest: Contest, player: Player | None) -> str:
    pairing = _pairing_of(contest.game) if contest.game.in_tournament else None
    if pairing is None:
        return ""
    tournament = pairing.tournament
    is_insider = bool(entrant_of(tournament, player)) or is_organiser(tournament, player)
    return _decision(pairing, contest.game, is_insider)


def decision_in_notice(game: Game) -> str:
    pairing = _pairing_of(game) if game.in_tournament else None
    markup = _decision(pairing, game, is_insider=True) if pairing else ""
    return " ".join(html.unescape(strip_tags(markup)).split())


match_page.NOTES.append(decision_on_match_page)
RESULT_NOTES.append(decision_in_notice)


def _decision(pairing: Pairing, game: Game, is_insider: bool) -> str:
    """Nothing if the games speak for themselves. A private tournament's reasons stay in it."""
    seat = pairing.winning_seat
    won_on_time = pairing.outcome == Outcome.NO_SHOW and seat and game.clock
    if pairing.outcome in ("", Outcome.PLAYED) or won_on_time:
        return ""
    ruling = pairing.rulings.last() if is_insider or pairing.tournament.listed else None
    context = {
        "pairing": pairing,
        "name": seat and game.seat(seat),
        "won_on_time": next(map(game.seat, Contest(game).winners), None),
        "reason": ruling and ruling.reason,
    }
    return render_to_string("tournaments/_decision.html", context)


def _draw(name: str, scene: Scene) -> str:
    context = _context(scene) if scene.game.in_tournament else {}
    return render_to_string(f"tournaments/table/_{name}.html", context) if context else ""


def _pairing_of(game: Game) -> Pairing | None:
    first = {"game__match": game.match_id} if game.match_id else {"game": game.pk}
    return Pairing.objects.filter(**first).select_related("tournament").first()


def _pairing_at(scene: Scene) -> Pairing | None:
    if "pairing" not in vars(scene):  # One query serves every place.
        vars(scene)["pairing"] = _pairing_of(scene.game)
    return cast("Pairing | None", vars(scene)["pairing"])


def _context(scene: Scene) -> dict[str, Any]:
    game, pairing = scene.game, _pairing_at(scene)
    # A game's link must not give a private tournament's away.
    if pairing is None or not (scene.you or pairing.tournament.listed):
        return {}
    tournament, is_over = pairing.tournament, scene.contest.finished
    at_the_screen = bool(scene.you and scene.live and tournament.is_fast)
    just_ended = is_over and game.finished_at and timezone.now() - game.finished_at < JUST_ENDED
    return {
        "tournament": tournament,
        "pairing": pairing,
        "returns": at_the_screen and just_ended,
        "topic": phase_topic(tournament) if at_the_screen and not tournament.finished else "",
    }
