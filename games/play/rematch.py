"""The same players and settings again, with new dice."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Game, Player
from games.models.standing import Standing, standing_after
from games.play import progress, redrawing, seating, unseating
from games.play.contests import Contest
from games.play.setup import Setup
from games.refusals import Conflict, NoSeat


class Sequel(NamedTuple):
    """How it stands after a finished game, and what can follow it."""

    standing: Standing
    last_offered: Game | None

    @property
    def on_offer(self) -> Game | None:
        offered = self.last_offered
        return None if offered is None or fell_through(offered) else offered


def rematch(public_id: str, player: Player | None, nonce: str | None = None) -> Game:
    """Offer a rematch, or accept the one that is on offer. Returns the new game."""
    # This lock also keeps the players from signing up meanwhile: see `lock_player_and_games`.
    with progress.changing(public_id) as asked_at:
        game = [asked_at, *progress.lock_later_games(asked_at)][-1]
        mine = game.seats_of(player)
        if player is None or not mine:
            raise NoSeat
        if game.in_tournament:
            raise Conflict(_("A tournament’s game has no rematch."))
        if not (Contest(game).finished and game.started_at) or game.imported:
            raise Conflict(_("A rematch follows a game that was played here to its end."))
        offered = last_offered(game, lock=True)
        if offered and not fell_through(offered):
            following = seating.join(offered.public_id, player, mine[0].own_name, nonce)
            if following.version == offered.version:  # They had their seat already.
                return following
        else:
            if offered:
                offered.rematch_of = None
                offered.save_changes()
            following = seating.create(player, mine[0].own_name, same_terms(game, player), nonce)
        redrawing.bump_version(game)
    return following


def decline(public_id: str, player: Player | None) -> Game:
    """Turn down the rematch that is on offer, if it still is. Returns the old game."""
    game = Game.objects.find(public_id)
    if not game.seats_of(player):
        raise NoSeat
    if offered := on_offer(game):
        unseating.leave(offered.public_id, player)
    return Game.objects.find(public_id)


def on_offer(game: Game) -> Game | None:
    """The game's rematch, whether or not it has begun, unless it fell through."""
    following = last_offered(game)
    return None if following is None or fell_through(following) else following


def last_offered(game: Game, *, lock: bool = False) -> Game | None:
    """The game's latest rematch, even if it fell through."""
    ids = Game.objects.filter(rematch_of=game).values_list("public_id", flat=True)
    found = (Game.objects.find(public_id, lock=lock) for public_id in ids)
    # While this waited for the lock, the offer may have started with other people.
    return next((offered for offered in found if offered.rematch_of_id), None)


def sequel(game: Game) -> Sequel:
    """Until there is a rematch, this costs the end card one query."""
    standing = standing_after(game)
    offered = Game.objects.find(standing.rematch_id) if standing.rematch_id else None
    return Sequel(standing, offered)


def fell_through(invitation: Game) -> bool:
    """Whether it was declined, withdrawn or expired before it began."""
    return invitation.finished and not invitation.started_at


def same_terms(game: Game, player: Player) -> Setup:
    """The rematch that this player would offer."""
    first, *also_mine = game.seats_of(player)
    bots = [seat for seat in game.seats if seat.bot]
    # Logging in can leave one person with two seats. Among other people they get one.
    people = Player.objects.select_related("user").in_bulk(game.people - {player.pk})
    others = {people[s.player_id]: s for s in game.seats if s.player_id in people}
    if not all(other.name for other in others):
        raise Conflict(_("One of the players has left the site, so there can be no rematch."))
    seats = [first, *bots, *(others.values() or also_mine)]
    hotseat = bool(also_mine) and not others
    return Setup(
        players=len(seats),
        rules=game.rules,
        bots=[seat.bot for seat in bots],
        invited=list(others),
        hotseat=hotseat,
        hotseat_names=[seat.name for seat in also_mine],
        public=game.public,
        rated=game.rated and not hotseat,
        plain=game.plain,
        clock=game.clock,
        rematch_of=game,
        first_to=game.first_to,
        chat_closed=game.chat_closed,
    )
