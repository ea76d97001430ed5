"""Starting the games of a round that has been drawn."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games import play
from games.models import Player
from games.models.blocks import Block
from games.models.player import barred_among
from games.models.transactions import writing
from games.play.locks import lock_players
from games.tournaments import results
from games.tournaments.changing import changing, tell
from games.tournaments.models import Outcome, Pairing, PairingQuerySet, Tournament
from games.tournaments.snapshot import sole_winner

# Small transactions, so that no move waits long for its turn to write.
TABLES_AT_ONCE = 16
# With a fast clock, whoever is not at the table by then is told at once.
TIME_TO_ARRIVE = timedelta(seconds=5)
HELD_TABLE_RETRY = timedelta(seconds=2)
# After this long, whoever is still in another fast game forfeits, so that the round can end.
LONGEST_HOLD = timedelta(minutes=10)


def held_tables_due(now: datetime) -> PairingQuerySet:
    """Pairings that wait for one of their players to finish another fast game."""
    return Pairing.objects.filter(seat_due_at__lte=now)


def seat_some(tournament: Tournament) -> None:
    """Start the next few games or, once each has started or is held, begin the round."""
    if player_ids := _players_of(_unseated(tournament)):
        # Not `changing`: nothing shows until the round begins, so no page is drawn again.
        with writing():
            lock_players(player_ids)
            _seat(_locked(tournament), _unseated(tournament), player_ids)
    else:
        _begin_round(tournament.public_id)


def seat_held(tournament: Tournament, now: datetime) -> None:
    """Try a few held tables again, in a round that has begun."""
    held = held_tables_due(now).filter(tournament=tournament)
    player_ids = _players_of(held)
    with writing():
        lock_players(player_ids)
        if settled := _seat(_locked(tournament), held, player_ids):
            with changing(tournament.public_id) as tournament:
                _post_notices(
                    tournament, tournament.pairings.filter(pk__in=[p.pk for p in settled])
                )
                tell(tournament, *(entrant for each in settled for entrant in each.entrants))
                results.review(tournament)


def _unseated(tournament: Tournament) -> PairingQuerySet:
    return tournament.pairings.open().filter(game=None, seat_due_at=None)


def _players_of(pairings: PairingQuerySet) -> set[int]:
    batch = pairings.values_list("first__player", "second__player")[:TABLES_AT_ONCE]
    return {each for two in batch for each in two}


def _locked(tournament: Tournament) -> Tournament:
    tournament = Tournament.objects.find(tournament.public_id, lock=True)
    tournament.changed_at = timezone.now()
    return tournament


def _seat(tournament: Tournament, pairings: PairingQuerySet, player_ids: set[int]) -> list[Pairing]:
    """Start, decide or hold the tables of these locked players. Return those that are not held."""
    players = Player.objects.select_related("user").in_bulk(player_ids)
    for suspended in barred_among(player_ids):
        del players[suspended.pk]
    blocks = Block.objects.among(player_ids).values_list("blocker", "blocked")
    blocked = set(map(frozenset, blocks))
    busy = play.on_fast_clock(player_ids) if tournament.is_fast else set()
    # A guest may have signed up before the lock. Their table waits for the next batch.
    ours = pairings.filter(first__player__in=player_ids, second__player__in=player_ids)
    settled = []
    for pairing in ours.select_related("first", "second")[:TABLES_AT_ONCE]:
        ids = [entrant.player_id for entrant in pairing.entrants]
        unable = {each for each in ids if each not in players or ids[0] == ids[1]}
        if not unable and _has_waited_too_long(tournament, pairing):
            unable = busy.intersection(ids)
        if unable:
            able = [seat for seat, player_id in enumerate(ids, 1) if player_id not in unable]
            results.decide(tournament, pairing, Outcome.FORFEIT, sole_winner(able))
        elif busy.intersection(ids):
            pairing.seat_due_at = tournament.changed_at + HELD_TABLE_RETRY
            pairing.save(update_fields=["seat_due_at"])
            continue
        else:
            _start_games(tournament, pairing, players, frozenset(ids) in blocked)
            busy.update(ids if tournament.is_fast else ())
        settled.append(pairing)
    return settled


def _has_waited_too_long(tournament: Tournament, pairing: Pairing) -> bool:
    """A deadline ends the wait by itself. With all rounds at once, tables wait for each other."""
    began = tournament.round_began_at if pairing.seat_due_at else None
    if began is None or tournament.deadline or tournament.all_at_once:
        return False
    return tournament.changed_at >= began + LONGEST_HOLD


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
        chat_closed=blocked or tournament.classroom,
    )
    pairing.game, pairing.seat_due_at = play.start_between(seated, setup), None
    pairing.save(update_fields=["game", "seat_due_at"])


def _post_notices(tournament: Tournament, pairings: PairingQuerySet) -> None:
    delay = TIME_TO_ARRIVE if tournament.is_fast else timedelta(seconds=settings.NOTIFY_DELAY)
    pairings.open().exclude(game=None).update(notice_due_at=tournament.changed_at + delay)


def _begin_round(public_id: str) -> None:
    with changing(public_id) as tournament:
        if not tournament.is_seating or _unseated(tournament).exists():
            return
        now = tournament.round_began_at = tournament.changed_at
        _post_notices(tournament, tournament.pairings.filter(round__gt=tournament.round))
        tournament.round = tournament.paired
        if tournament.deadline:
            tournament.round_ends_at = now + timedelta(seconds=tournament.deadline)
        results.review(tournament)
