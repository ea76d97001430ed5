"""Creating games and taking seats. `unseating` has leaving and cancelling."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from django.utils import timezone
from django.utils.translation import gettext as _

from games import dice
from games.models import Game, Player, Seat, Status
from games.models.blocks import blocks_among
from games.models.game import FAST_CLOCK
from games.models.player import barred_among, unless_merged
from games.models.transactions import writing
from games.names import clean_name
from games.play import challengers, fast, matches, presence, progress, unseating
from games.play.locks import lock_players
from games.play.nonces import clean_nonce, set_nonce_aside
from games.play.setup import Setup
from games.play.timing import wait_for
from games.refusals import BadField, Forbidden, GameFull, NotInPlay, PlayerAway
from games.rules import Position


def create(player: Player, name: str, setup: Setup, nonce: str | None = None) -> Game:
    setup.check()
    for each in (player, *setup.invited):
        _check_may_be_rated(setup.rated, each)
    if invited := {other.pk for other in setup.invited}:
        _check_no_block(player, invited)
        _check_can_meet(invited)
    seats = _first_seats(player, player.seat_name(name), clean_nonce(nonce), setup)
    if setup.invited and not (setup.rematch_of or setup.in_circle):
        challengers.check(player, setup.invited)
        challengers.hide_strange_names(seats)
    return _store(seats, setup, asking=[player.pk])


def start_between(players: Sequence[Player], setup: Setup, nonces: Sequence[str] = ()) -> Game:
    """Start a game at once, with no invitation. The players sit in this order, and then any bots.

    The caller must have their consent and, for a fast clock, have asked `on_fast_clock`. Blocks
    are not checked. Of a match, it returns game 1.
    """
    setup.check()
    fills_the_table = len(set(players)) == len(players) == setup.players - len(setup.bots)
    if setup.invited or setup.hotseat or not fills_the_table:
        raise BadField(_("Each seat needs a different player."))
    for player in players:
        _check_may_be_rated(setup.rated, player)
    seats = [
        Seat(player=player, name=player.name, nonce=clean_nonce(nonce))
        for player, nonce in zip_longest(players, nonces[: len(players)])
    ]
    return _store(seats + _bot_seats(setup), setup, asking=[player.pk for player in players])


def join(public_id: str, player: Player, name: str, nonce: str | None = None) -> Game:
    """Take the seat that is reserved for the player, or else the next free one.

    A full game starts, unless its clock is fast and someone else is not ready. It then waits for
    them: see `attend`.
    """
    with unless_merged(player), progress.changing(public_id) as game:
        if seated := game.seats_of(player):
            if nonce != seated[0].nonce and not game.finished:
                set_nonce_aside(game, nonce)
                game.save(update_fields=["unused_nonces"])
            if game.needs_presence:
                _start_if_ready(game, asking=[player.pk])
                presence.note_seats(seated)
            return game
        seat = next(iter(game.seats_held_by(player.pk)), None)
        if seat is None or game.finished:
            check_room(game)
        _check_may_be_rated(game.rated, player)
        _check_no_block(player, game.people)
        _make_ready_for_joiner(game)
        is_challenged = seat is not None and not game.rematch_of_id
        if seat is None:
            seat = Seat(game=game, number=len(game.seats) + 1)
            game.seats.append(seat)
        seat.player = player
        seat.name, seat.nonce, seat.taken = player.seat_name(name), clean_nonce(nonce), True
        if is_challenged and player.is_guest:
            challengers.hide_strange_names(game.seats)
        seat.save()
        _start_or_wait(game, asking=[player.pk])
        if game.needs_presence:
            presence.note_seats([seat])
    return game


def attend(game: Game, player: Player | None) -> Game:
    """Note that the player has just asked for this game. Return it, started if it was due to."""
    return attend_in(game, game.seats_of(player)) if game.notes_presence else game


def attend_in(game: Game, seats: Sequence[Seat]) -> Game:
    """Like `attend`, for the players in these seats."""
    if seats and game.needs_presence:
        presence.note_seats(seats)
        if game.is_full and not (fast.not_ready(game) or fast.someone_reads_a_result(game)):
            with progress.changing(game.public_id) as game:
                if game.needs_presence:
                    start_or_wait(game)
    elif (since := presence.last_stretch_begins(game)) and since <= timezone.now():
        presence.note_seats(seats, unless_since=since)
    return game


def attend_everywhere(player: Player | None) -> None:
    """Note that the player has just asked for something that would show any of their games."""
    if player is None:
        return
    seats = player.seats.filter(finished_at=None, taken=True, game__clock__lt=FAST_CLOCK)
    for seat in seats.select_related("game").order_by("game"):
        attend_in(seat.game, [seat])


def check_room(game: Game) -> None:
    """Refuse unless anyone may take a seat here."""
    if game.finished and not game.started_at:
        raise NotInPlay(game.ending_text)
    if len(game.seats) == game.players:
        raise GameFull
    if fast.creator_is_away(game):
        raise PlayerAway


def start_or_wait(game: Game, asking: Collection[int] = ()) -> None:
    """Save a locked game whose seats have changed hands, and start it if it may start."""
    unseating.remove_blocked_and_suspended(game)
    if game.finished:
        progress.save(game)
    else:
        _start_or_wait(game, asking)


def _make_ready_for_joiner(game: Game) -> None:
    """Remove those who must not be started into this game."""
    unseating.remove_blocked_and_suspended(game)
    if game.finished:
        raise NotInPlay(_("This game cannot begin, because one of its players cannot play now."))
    if game.is_in_lobby and len(game.seats) == game.players - 1:
        # Strangers do not wait for each other, as the lobby has others who could take the seat.
        not_ready = fast.not_ready(game)
        if game.creator_id in not_ready:
            raise PlayerAway
        for player_id in not_ready:
            unseating.remove_and_tell(game, player_id)


def _store(seats: list[Seat], setup: Setup, asking: Collection[int]) -> Game:
    """Save a new game, whose creator has the first of these seats, and start it if it is full."""
    people = [seat.player for seat in seats if seat.player]
    game = Game(
        creator=people[0],
        players=setup.players,
        rules=setup.rules,
        hotseat=setup.hotseat,
        public=setup.public,
        rated=setup.rated,
        plain=setup.plain,
        clock=setup.seconds_a_move,
        rematch_of=setup.rematch_of,
        # A page fetches no messages while the count is 0.
        chat_count=setup.rematch_of.chat_count if setup.rematch_of else 0,
        first_to=setup.first_to,
        in_tournament=setup.in_tournament,
        from_queue=setup.from_queue,
        chat_closed=setup.chat_closed,
    )
    game.stand_at(Position.opening(setup.rules, setup.players, first=0))
    with unless_merged(*people), writing():
        if setup.first_to > 1:
            matches.open_with(game)
        else:
            game.secret = dice.new_secret().hex()
        game.save()
        for number, seat in enumerate(seats, 1):
            seat.game, seat.number = game, number
            seat.save()
        game.seats = seats
        _start_or_wait(game, asking)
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


def _start_or_wait(game: Game, asking: Collection[int] = ()) -> None:
    if not _start_if_ready(game, asking):
        wait_for(game, next((seat.player_id for seat in game.seats if not seat.taken), None))
        progress.save(game)


def _start_if_ready(game: Game, asking: Collection[int] = ()) -> bool:
    """Start and save a locked game if it may start. Every contest begins here."""
    if not (game.status == Status.WAITING and game.is_full):
        return False
    if game.is_fast:
        lock_players(game.people)
        if fast.not_ready(game, asking):
            return False
        fast.stop_waiting_elsewhere(game)
    progress.start(game)
    progress.save(game)
    return True


def _check_may_be_rated(rated: bool, player: Player) -> None:
    if rated and player.is_guest:
        raise Forbidden(_("Rated games are for players with an account."))


def _check_no_block(player: Player, others: set[int]) -> None:
    blocks = blocks_among({player.pk, *others})
    if any(player.pk in (block.blocker_id, block.blocked_id) for block in blocks):
        raise Forbidden(_("You cannot play with one of these players."))


def _check_can_meet(invited: set[int]) -> None:
    if barred_among(invited) or (len(invited) > 1 and blocks_among(invited)):
        raise Forbidden(_("One of these players cannot take part in this game."))
