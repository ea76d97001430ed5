"""Which seats can be asked for, and asking for one."""

from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts import logins
from games.claims import news
from games.claims.notices import Asked
from games.models import Circle, Game, Player, Seat
from games.models.blocks import blocks_among
from games.models.player import barred_among
from games.models.transactions import writing
from games.notify.due import post
from games.play.locks import lock_players
from games.refusals import BadField, Conflict, Forbidden
from games.web import join_codes, limits, site
from games.web.identity import Visitor
from games.web.limits import Limit
from games.web.models.claims import Claim, State, first_of_each

CODE_LENGTH = 4
# One address cannot use up a guest's limit, and so keep the real guest from asking.
ASKS_FOR_A_GUEST_FROM_ONE_PLACE = Limit("claims-here", 10, timedelta(days=1))
ASKS_FOR_A_GUEST = Limit("claims-for-a-guest", 30, timedelta(days=1))
ASKS_FROM_ONE_PLACE = Limit("claims-by-address", 60, timedelta(hours=1))


class NobodyCanAnswer(Forbidden):
    """It gives no reason, because a stranger must not learn of a block or a suspension."""

    message = gettext_lazy("Nobody at this table can let you in.")


def is_among_friends(game: Game) -> bool:
    return not (game.is_among_strangers or game.rated or game.imported)


def seats_to_offer(game: Game) -> list[Seat]:
    """The guests' seats that a friend might give. It makes no query, so `ask` may still refuse."""
    if not is_among_friends(game) or site.current().members_only:
        return []
    guests = [seat for seat in game.seats if seat.is_guest]
    return first_of_each(guests) if len(game.people) > 1 else []


def table_of(circle: Circle) -> Game | None:
    """The latest private game that all of them sat down to."""
    private = circle.games.filter(public=False, from_queue=False, rated=False, in_tournament=False)
    return private.exclude(started_at=None).order_by("-pk").first()


def ask(browser: Visitor, game: Game, seat_number: int | None, way_back: str) -> Claim:
    """Make a claim for this browser, or return the one that it has already."""
    browser.check_not_suspended()
    guest = _guest_in(game, seat_number)
    own = browser.player
    if own and own.pk in game.people:
        raise Conflict(_("This browser already has a seat at this table."))
    table = _table_that_vouches(game, guest)
    suspended = {player.pk for player in barred_among(table.people)}
    can_answer = {seat.player_id for seat in Claim(guest=guest, game=table).friends} - suspended
    is_blocked = blocks_among(table.people | ({own.pk} if own else set()))
    if guest.pk in suspended or is_blocked or not can_answer:
        raise NobodyCanAnswer
    address = limits.address(browser.request)
    ASKS_FOR_A_GUEST_FROM_ONE_PLACE.spend((guest.pk, address))
    for claim in open_claims(browser, table):
        if claim.guest_id == guest.pk:
            return claim
    ASKS_FROM_ONE_PLACE.spend(address)
    ASKS_FOR_A_GUEST.spend(guest.pk)
    user_agent = browser.request.headers.get("User-Agent", "")
    claim = Claim(guest=guest, game=table, way_back=way_back, browser=logins.device(user_agent))
    _store(claim, asked_at=game)
    browser.keep_claim(claim)
    return claim


def open_claims(browser: Visitor, game: Game) -> list[Claim]:
    """This browser's claims with the people of this game, that wait or have had a yes."""
    passes = browser.passes
    waiting = [each for each in passes.claims if each.state == State.WAITING and passes.made(each)]
    return [claim for claim in (*passes.places, *waiting) if claim.is_about(game)]


def _guest_in(game: Game, seat_number: int | None) -> Player:
    if not is_among_friends(game) or site.current().members_only:
        raise Forbidden(_("A friend can let you in only to a private game, outside tournaments."))
    seat = next((seat for seat in game.seats if seat.number == seat_number), None)
    if seat is None:
        raise BadField(_("No person has that seat."))
    if seat.player and not seat.player.is_guest:
        raise Forbidden(_("That seat belongs to an account. Log in to play it."))
    if seat.player is None or seat not in seats_to_offer(game):
        raise NobodyCanAnswer
    return seat.player


def _table_that_vouches(game: Game, guest: Player) -> Game:
    """A private game that the guest chose to sit down to, with those who will be asked.

    Otherwise a stranger could challenge a guest, or meet them in the queue, and let themselves in.
    """
    circle = Circle.objects.of_game(game)
    if circle and (table := game if game.started_at else table_of(circle)):
        return table
    seated = {seat.player_id for seat in game.seats if seat.taken and seat.player_id}
    if not game.started_at and seated > {guest.pk}:
        return game
    raise NobodyCanAnswer


def _store(claim: Claim, asked_at: Game) -> None:
    with writing():
        people = lock_players(claim.game.people)
        if claim.guest.key not in [each.key for each in people]:
            raise Conflict  # The guest has just signed up, or replaced their link.
        claim.code = join_codes.unused(Claim.objects.filter(guest__in=people), CODE_LENGTH)
        is_first = not claim.guest.claims.waiting().exists()
        claim.save()
        news.spread(claim, asked_at)
        friends = {seat.player_id for seat in claim.friends}
        for player in people if is_first else ():
            if player.pk in friends:
                post(Asked(claim.game, player))
