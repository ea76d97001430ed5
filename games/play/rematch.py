"""The same players and settings again, with new dice and a running score."""

from typing import NamedTuple

from django.db.models import Exists, QuerySet
from django.utils.translation import gettext as _

from games.models import Game, Player, Seat
from games.models.blocks import Block
from games.models.carried_wins import CarriedWins
from games.models.player import unless_merged
from games.play import progress, redrawing, seating, unseating
from games.play.contests import Contest
from games.play.setup import Setup
from games.refusals import Conflict, NoSeat


class Sequel(NamedTuple):
    """What can follow a finished game."""

    last_offered: Game | None
    is_blocked: bool

    @property
    def on_offer(self) -> Game | None:
        offered = self.last_offered
        return None if offered is None or fell_through(offered) else offered


def rematch(public_id: str, player: Player | None, nonce: str | None = None) -> Game:
    """Offer a rematch, or accept the one that is on offer. Returns the new game."""
    last = Contest(Game.objects.find(public_id)).present_game
    with unless_merged(*_people_at(last)), progress.changing(last.public_id) as game:
        mine = game.seats_of(player)
        if player is None or not mine:
            raise NoSeat
        if game.in_tournament:
            raise Conflict(_("A tournament’s game has no rematch."))
        if not (Contest(game).finished and game.started_at) or game.imported:
            raise Conflict(_("A rematch follows a game that was played here to its end."))
        offered = Game.objects.locked().filter(rematch_of=game).first()
        if offered and not fell_through(offered):
            following = seating.join(offered.public_id, player, mine[0].own_name, nonce)
            if following.version == offered.version:  # They had their seat already.
                return following
        else:
            if offered:
                offered.rematch_of = None
                offered.save_changes()
            following = _offer(game, player, nonce)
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


def last_offered(game: Game) -> Game | None:
    """The game's latest rematch, even if it fell through."""
    return Game.objects.filter(rematch_of=game).first()


def sequel(game: Game) -> Sequel:
    """Until there is a rematch, this costs the end card one query."""
    has_rematch, is_blocked = Game.objects.values_list(
        Exists(Game.objects.filter(rematch_of=game)), Exists(Block.objects.among(game.people))
    ).get(pk=game.pk)
    return Sequel(last_offered(game) if has_rematch else None, is_blocked)


def fell_through(invitation: Game) -> bool:
    """Whether it was declined, withdrawn or expired before it began."""
    return invitation.finished and not invitation.started_at


def score(game: Game) -> dict[int, int]:
    """Each seat's wins in this contest and in the earlier ones of its chain of rematches."""
    contest = Contest(game)
    first = contest.first_game
    earlier = dict(CarriedWins.objects.filter(seat__game=first).values_list("seat", "wins"))
    return {s.number: earlier.get(s.pk, 0) + (s.number in contest.winners) for s in first.seats}


def _people_at(game: Game) -> QuerySet[Player]:
    return Player.objects.filter(seats__game=game)


def _offer(game: Game, player: Player, nonce: str | None) -> Game:
    first, *also_mine = game.seats_of(player)
    bots = [seat for seat in game.seats if seat.bot]
    # Logging in can leave one person with two seats. Among other people they get one.
    people = {each.pk: each for each in _people_at(game) if each != player}
    others = {people[s.player_id]: s for s in game.seats if s.player_id in people}
    if not all(other.name for other in others):
        raise Conflict(_("One of the players has left the site, so there can be no rematch."))
    seats = [first, *bots, *(others.values() or also_mine)]
    hotseat = bool(also_mine) and not others
    setup = Setup(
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
    following = seating.create(player, first.own_name, setup, nonce)
    _carry_score(game, seats, following)
    if game.chat_count:
        # Its chat begins with this game's messages, and pages fetch none while the count is 0.
        following.chat_count = game.chat_count
        following.save_changes()
    return following


def _carry_score(game: Game, seats_in_new_order: list[Seat], following: Game) -> None:
    wins = score(game)
    CarriedWins.objects.bulk_create(
        CarriedWins(seat=new, wins=wins[old.number])
        for old, new in zip(seats_in_new_order, following.seats, strict=True)
    )
