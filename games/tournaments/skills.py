"""Copying each pairing's skill from the figures that `study` works out for its games."""

from collections import defaultdict
from datetime import datetime, timedelta
from statistics import fmean

from django.db.models import F, Q

from games.models import Game
from games.study.models import Performance
from games.study.skill import was_given_up_at_once
from games.tournaments import results
from games.tournaments.changing import changing
from games.tournaments.models import Outcome, Pairing, PairingQuerySet

PAIRINGS_AT_ONCE = 64
SOONEST_RETRY = timedelta(seconds=0.5)

# A match is (its id, None), and a single game is (None, its id).
ContestKey = tuple[int | None, int | None]


def due(now: datetime) -> PairingQuerySet:
    return Pairing.objects.filter(skill_due_at__lte=now)


def fill_in(public_id: str) -> None:
    with changing(public_id) as tournament:
        now = tournament.changed_at
        waiting = due(now).filter(tournament=tournament).select_related("game")
        pairings = list(waiting[:PAIRINGS_AT_ONCE])
        figures = _performances(pairings)
        for pairing in pairings:
            assert pairing.game
            own = figures[pairing.game.match_id, None if pairing.game.match_id else pairing.game_id]
            if any(each.due_at for each in own):
                age = now - (pairing.decided_at or now)
                pairing.skill_due_at = now + max(SOONEST_RETRY, age / 4)
            else:
                was_played = pairing.outcome in (Outcome.PLAYED, Outcome.CORRECTED)
                pairing.skill = _skill_of_first_seat(own) if was_played else None
                pairing.skill_due_at = None
            pairing.save(update_fields=["skill", "skill_due_at"])
        if tournament.finished:
            results.review(tournament)


def _performances(pairings: list[Pairing]) -> dict[ContestKey, list[Performance]]:
    games = [pairing.game for pairing in pairings if pairing.game]
    matches = [game.match_id for game in games if game.match_id]
    played = Game.objects.filter(Q(pk__in=[game.pk for game in games]) | Q(match__in=matches))
    found: defaultdict[ContestKey, list[Performance]] = defaultdict(list)
    rows = Performance.objects.filter(seat__game__in=played).select_related("seat__game")
    for each in rows.annotate(match_id=F("seat__game__match")):
        found[each.match_id, None if each.match_id else each.seat.game_id].append(each)
    return found


def _skill_of_first_seat(performances: list[Performance]) -> float | None:
    """Its mean over the games. Either seat's figure will do, as a deleted account has none."""
    if all(was_given_up_at_once(each.seat.game) for each in performances):
        return None
    by_game = {
        each.seat.game_id: each.skill if each.seat.number == 1 else 1 - each.skill
        for each in performances
        if each.skill is not None
    }
    return fmean(by_game.values()) if by_game else None
