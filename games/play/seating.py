"""Everything before the first roll."""

from collections.abc import Sequence
from itertools import zip_longest

from django.utils.translation import gettext as _

from games import dice
from games.models import Ended, Game, Player, Seat, Status
from games.models.blocks import Block
from games.models.player import unless_merged
from games.models.transactions import writing
from games.names import clean_name
from games.play import progress
from games.play.setup import Setup
from games.play.timing import wait_for
from games.refusals import BadField, Conflict, Forbidden, GameFull, NotInPlay
from games.rules import Position


def create(player: Player, name: str, setup: Setup, nonce: str | None = None) -> Game:
    setup.check()
    for sitter in (player, *setup.invited):
        _check_may_be_rated(setup.rated, sitter)
    if setup.invited:
        _check_no_block(player, {other.pk for other in setup.invited})
    seats = _first_seats(player, clean_name(name), _clean_nonce(nonce), setup)
    return _store(seats, setup)


def start_between(players: Sequence[Player], setup: Setup, nonces: Sequence[str] = ()) -> Game:
    """Start a game at once, with no invitation. The players sit in this order, and then any bots.

    The caller answers for their consent, and for keeping blocked players apart if it can.
    """
    setup.check()
    fills_the_table = len(set(players)) == len(players) == setup.players - len(setup.bots)
    if setup.invited or setup.hotseat or not fills_the_table:
        raise BadField(_("Each seat needs a different player."))
    for player in players:
        _check_may_be_rated(setup.rated, player)
    seats = [
        Seat(player=player, name=player.name, nonce=_clean_nonce(nonce))
        for player, nonce in zip_longest(players, nonces[: len(players)])
    ]
    return _store(seats + _bot_seats(setup), setup)


def join(public_id: str, player: Player, name: str, nonce: str | None = None) -> Game:
    """Take the seat that is reserved for the player, or else the next free one."""
    with unless_merged(player), progress.changing(public_id) as game:
        if game.seats_of(player):
            return game
        seat = next((seat for seat in game.seats if seat.player_id == player.pk), None)
        if seat is None or game.finished:
            check_room(game)
        _check_may_be_rated(game.rated, player)
        _check_no_block(player, game.people)
        if seat is None:
            seat = Seat(game=game, number=len(game.seats) + 1, player=player)
            game.seats.append(seat)
        seat.name, seat.nonce, seat.taken = clean_name(name), _clean_nonce(nonce), True
        seat.save()
        start_or_wait(game)
    return game


def check_room(game: Game) -> None:
    """Refuse unless anyone may take a seat here."""
    if game.finished and not game.started_at:
        raise NotInPlay
    if len(game.seats) == game.players:
        raise GameFull


def cancel(public_id: str, player: Player | None) -> Game:
    """The creator calls a game off, or an invited player declines it."""
    with progress.changing(public_id) as game:
        invited = {seat.player_id for seat in game.seats if not seat.taken}
        if player is None or player.pk not in {game.creator_id, *invited}:
            raise Forbidden(_("Only the player who started this game can cancel it."))
        if game.finished:
            raise NotInPlay
        if game.status == Status.PLAYING:
            raise Conflict(_("This game has already begun. You can resign instead."))
        progress.finish(game, ended=Ended.CANCELLED)
        progress.save(game)
    return game


def expire(public_id: str) -> Game:
    """End an invitation that is still open. A game that has begun is left alone."""
    with progress.changing(public_id) as game:
        if game.status == Status.WAITING:
            progress.finish(game, ended=Ended.EXPIRED)
            progress.save(game)
    return game


def _store(seats: list[Seat], setup: Setup) -> Game:
    """Save a new game, whose creator has the first of these seats, and start it if it is full."""
    people = [seat.player for seat in seats if seat.player]
    game = Game(
        creator=people[0],
        players=setup.players,
        rules=setup.rules,
        hotseat=setup.hotseat,
        public=setup.public,
        rated=setup.rated,
        clock=setup.seconds_a_move,
        rematch_of=setup.rematch_of,
        secret=dice.new_secret().hex(),
    )
    game.stand_at(Position.opening(setup.rules, setup.players, first=0))
    with unless_merged(*people), writing():
        game.save()
        for number, seat in enumerate(seats, 1):
            seat.game, seat.number = game, number
        game.seats = Seat.objects.bulk_create(seats)
        start_or_wait(game)
    return game


def _bot_seats(setup: Setup) -> list[Seat]:
    return [Seat(bot=bot, nonce=dice.new_nonce()) for bot in setup.bots]


def _first_seats(player: Player, name: str, nonce: str, setup: Setup) -> list[Seat]:
    seats = [Seat(player=player, name=name, nonce=nonce)]
    seats += _bot_seats(setup)
    seats += [Seat(player=other, name=other.name, taken=False) for other in setup.invited]
    if setup.hotseat:
        numbers = range(len(seats) + 1, setup.players + 1)
        for number, given in zip_longest(numbers, setup.hotseat_names[: len(numbers)]):
            called = clean_name(given) if given else _("Player %(number)s") % {"number": number}
            seats.append(Seat(player=player, name=called, nonce=dice.new_nonce()))
    return seats


def start_or_wait(game: Game) -> None:
    if sum(seat.taken for seat in game.seats) == game.players:
        progress.start(game)
    else:
        wait_for(game, next((seat.player_id for seat in game.seats if not seat.taken), None))
    progress.save(game)


def _clean_nonce(nonce: str | None) -> str:
    if nonce and not dice.NONCE.match(nonce):
        raise BadField(_("A nonce is 1 to 64 digits and small letters from a to z."))
    return nonce or dice.new_nonce()


def _check_may_be_rated(rated: bool, player: Player) -> None:
    if rated and player.is_guest:
        raise Forbidden(_("Rated games are for players with an account."))


def _check_no_block(player: Player, others: set[int]) -> None:
    if Block.objects.between(player, others).exists():
        raise Forbidden(_("You cannot play with one of these players."))
