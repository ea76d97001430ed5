"""Starting the games of a round that has been drawn."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games import play
from games.models import Player
from games.models.blocks import Block
from games.models.player import barred_among
from games.models.prepared import update_row
from games.models.transactions import writing
from games.play.locks import lock_players
from games.tournaments import results
from games.tournaments.changing import changing
from games.tournaments.models import Outcome, Pairing, PairingQuerySet, Tournament

# Small transactions, so that no move waits long for its turn to write.
TABLES_AT_ONCE = 16
# With a fast clock, whoever is not at the table by then is told at once.
TIME_TO_ARRIVE = timedelta(seconds=5)


def seat_some(tournament: Tournament) -> None:
    """Start the next few games or, once all have started, begin the round."""
    batch = _unseated(tournament).values_list("first__player", "second__player")[:TABLES_AT_ONCE]
    if player_ids := {each for two in batch for each in two}:
        _seat(tournament.public_id, player_ids)
    else:
        _begin_round(tournament.public_id)


def _unseated(tournament: Tournament) -> PairingQuerySet:
    return tournament.pairings.open().filter(game=None)


def _seat(public_id: str, player_ids: set[int]) -> None:
    # Not `changing`: nothing shows until the round begins, so no page is drawn again.
    with writing():
        lock_players(player_ids)
        tournament = Tournament.objects.find(public_id, lock=True)
        tournament.changed_at = timezone.now()
        players = Player.objects.select_related("user").in_bulk(player_ids)
        for barred in barred_among(player_ids):
            del players[barred.pk]
        blocks = Block.objects.among(player_ids).values_list("blocker", "blocked")
        blocked = set(map(frozenset, blocks))
        # A guest may have signed up before the lock. Their table waits for the next batch.
        ours = _unseated(tournament).filter(
            first__player__in=player_ids, second__player__in=player_ids
        )
        for pairing in ours.select_related("first", "second")[:TABLES_AT_ONCE]:
            ids = [entrant.player_id for entrant in pairing.entrants]
            able = [seat for seat, player_id in enumerate(ids, 1) if player_id in players]
            if len(able) == 2 and ids[0] != ids[1]:
                _start_games(tournament, pairing, players, frozenset(ids) in blocked)
            else:
                winner = able[0] if len(able) == 1 else None
                results.decide(tournament, pairing, Outcome.FORFEIT, winner)


def _start_games(
    tournament: Tournament, pairing: Pairing, players: dict[int, Player], blocked: bool
) -> None:
    seated = [players[entrant.player_id] for entrant in pairing.entrants]
    for player, entrant in zip(seated, pairing.entrants, strict=True):
        player.name = entrant.name  # A guest may since have typed another, for some other game.
    setup = play.Setup(
        rules=tournament.rules,
        first_to=tournament.first_to,
        clock=tournament.clock,
        rated=tournament.rated and not any(player.is_guest for player in seated),
        in_tournament=True,
        chat_closed=blocked,
    )
    pairing.game = play.start_between(seated, setup)
    update_row(pairing, ["game_id"])


def _begin_round(public_id: str) -> None:
    with changing(public_id) as tournament:
        if not tournament.is_seating or _unseated(tournament).exists():
            return
        now = tournament.round_began_at = tournament.changed_at
        delay = TIME_TO_ARRIVE if tournament.is_fast else timedelta(seconds=settings.NOTIFY_DELAY)
        tournament.pairings.open().filter(round__gt=tournament.round).update(
            notice_due_at=now + delay
        )
        tournament.round = tournament.paired
        if tournament.deadline:
            tournament.round_ends_at = now + timedelta(seconds=tournament.deadline)
        results.review(tournament)
