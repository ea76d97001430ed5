"""Challenging particular players: those already met, and accounts by name."""

from collections import Counter
from datetime import timedelta

from django.db.models import OuterRef, Q, Subquery
from django.utils.translation import gettext as _

from games import play
from games.accounts import usernames
from games.models import Game, Player, Seat, Status
from games.models.blocks import Block
from games.models.player import barred, unless_merged
from games.models.transactions import writing
from games.play.history import with_seats
from games.play.locks import lock_players
from games.refusals import BadField
from games.web.limits import Limit

# A challenge can put mail in a stranger's inbox, so it has a tighter limit than other new games.
CHALLENGES = Limit("challenges", 60, timedelta(hours=1))
MAX_OFFERED = 20


def your_people(player: Player | None, asked_for: list[int]) -> list[Seat]:
    """A seat for each person in the player's circles, so that a new group can be put together.

    `asked_for` adds seats from any of the player's games, such as a tournament's.
    """
    if player is None:
        return []
    begun = Game.objects.filter(lineup=OuterRef("circle__lineup"), started_at__isnull=False)
    latest = Subquery(begun.order_by("-pk").values("pk")[:1])
    shown = player.memberships.filter(hidden=False).annotate(latest=latest).order_by("-latest")
    met = Seat.objects.filter(
        pk__in=asked_for[:MAX_OFFERED], game__started_at__isnull=False, game__seat__player=player
    )
    seats = (
        Seat.objects.with_ratings()
        .filter(Q(game__in=shown.values("latest")[:MAX_OFFERED]) | Q(pk__in=met))
        .filter(player__name__gt="")
        .exclude(barred("player"))
        .exclude(player__in={player.pk, *Block.objects.kept_from(player)})
        .select_related("game")
        .order_by("-game", "number")
    )
    found: dict[int | None, Seat] = {}
    for seat in sorted(seats, key=lambda seat: seat.pk not in asked_for):
        found.setdefault(seat.player_id, seat)
    return list(found.values())[:MAX_OFFERED]


def told_apart(opponents: list[Seat]) -> list[tuple[Seat, str]]:
    """Each seat with its name. Namesakes from one game get the names that its table gave them."""
    counts = Counter((seat.game_id, seat.own_name) for seat in opponents)
    return [
        (seat, str(seat) if counts[seat.game_id, seat.own_name] > 1 else seat.own_name)
        for seat in opponents
    ]


def past_opponent(player: Player | None, seat_id: int | None) -> Player:
    """Whoever sat in that seat, if it was at a table with the player."""
    seats = Seat.objects.filter(pk=seat_id or 0, game__started_at__isnull=False)
    seat = seats.filter(game__seat__player=player).first() if player else None
    if not (seat and seat.player and seat.player.name):
        raise BadField(_("That is not someone you have played."))
    return seat.player


def account_named(username: str) -> Player:
    user = usernames.follow(username.removeprefix("@"))
    player = Player.objects.filter(user=user).first() if user and user.is_active else None
    if player is None:
        raise BadField(_("No account has that username. Check the spelling."))
    return player


def challenge(player: Player, name: str, setup: play.Setup, nonce: str | None) -> Game:
    """Invite the players of `setup`, unless an open challenge already brings them together.

    One on the same terms is joined. One that waits for this player's answer on other terms is
    returned unanswered, so that nobody is started into a game whose terms they have not seen.
    """
    if player in setup.invited:
        raise BadField(_("You cannot challenge yourself."))
    CHALLENGES.spend(player.pk)
    people = {player.pk, *(other.pk for other in setup.invited)}
    with unless_merged(player, *setup.invited), writing():
        # Lock them all, so that two challenges sent at once see each other.
        lock_players(people)
        games = _open_challenges(player, people)
        same = next((game for game in games if _has_terms(game, setup)), None)
        if same is None:
            theirs = (game for game in games if not (game.seats_of(player) or game.rematch_of_id))
            return next(theirs, None) or play.create(player, name, setup, nonce)
    # After the transaction, because a game may not be locked after a player.
    return play.join(same.public_id, player, name, nonce)


def _open_challenges(player: Player, people: set[int]) -> list[Game]:
    """The waiting games whose seats are all held by just these players."""
    seats = player.seats.filter(finished_at=None)
    waiting = Game.objects.filter(pk__in=seats.values("game"), status=Status.WAITING)
    games = with_seats(waiting.order_by("pk"))
    return [game for game in games if game.people == people and len(game.seats) == game.players]


def _has_terms(game: Game, setup: play.Setup) -> bool:
    terms = (setup.players, setup.rules, setup.rated, setup.seconds_a_move, setup.first_to)
    same_help = game.is_plain == (setup.plain or setup.rated)
    return same_help and (game.players, game.rules, game.rated, game.clock, game.first_to) == terms
