"""Passes: a browser plays as a guest in some of their games, and is not that guest anywhere else.

The link in a turn's mail gives one contest and its rematches. A friend's yes to a claim gives the
guest's place in one circle. Both are tokens in one cookie, signed with the guest's key.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.db.models import Q, Subquery
from django.utils.functional import cached_property

from games.models import Circle, Game, Player
from games.models.blocks import blocks_among
from games.models.circle import lineup_of_people
from games.models.game import PUBLIC_ID
from games.play import history
from games.play.contests import Contest
from games.refusals import NoSuchGame
from games.web.credentials import (
    guest_for,
    guest_is_gone,
    id_in,
    lasting_like,
    seat_purpose,
    token_for,
)
from games.web.models.claims import Claim

MAX_PASSES = 20
MAILS_TRIED = 5
_CLAIM = "claim-"


class MailedSeat(NamedTuple):
    """A seat that this browser opened from a mail."""

    public_id: str
    guest: Player


class Passes:
    """The passes in one cookie, apart from any for the browser's `own` player."""

    def __init__(self, cookie: str, own: Player | None) -> None:
        self._own_id, self._is_account = own.pk if own else None, bool(own and not own.is_guest)
        entries = _read(cookie).items()
        self._tokens = {key: token for key, token in entries if id_in(token) != self._own_id}
        self._guests_at: dict[str, Player | None] = {}

    def guest_at(self, public_id: str) -> Player | None:
        if public_id not in self._guests_at:
            self._guests_at[public_id] = self._find_guest_at(public_id)
        return self._guests_at[public_id]

    def guest_in(self, circle: Circle) -> Player | None:
        if self._own_id in circle.people:
            return None
        found = (claim for claim in self._allowed if claim.game.lineup == circle.lineup)
        return next((claim.guest for claim in found if self._holds(claim)), None)

    def first_game_heard(self, game: Game) -> int:
        """The id of the first game whose chat a pass to this table shows. 0 for all of them.

        Mail gets forwarded, so its pass shows nothing from before the contest that it was about.
        """
        if not self.guest_at(game.public_id) or self._let_in_at(game):
            return 0
        mailed = [seat.public_id for seat in self._mailed_seats()]
        games = Game.objects.filter(public_id__in=mailed, lineup=game.lineup, pk__lt=game.pk)
        first = games.order_by("pk").first() or game
        if not first.started_at:  # What is said at an offer is stored with the game before it.
            return first.rematch_of_id or first.pk
        return Contest(first).first_game.pk

    @cached_property
    def mailed_seat(self) -> MailedSeat | None:
        """The newest."""
        return next(self._mailed_seats(), None)

    @cached_property
    def places(self) -> list[Claim]:
        """The claims by which this browser has been let in."""
        return [claim for claim in self._allowed if self._holds(claim)]

    @cached_property
    def games_in_play(self) -> dict[Game, Player]:
        """The unfinished games that friends have let this browser into, and as which guest."""
        found = {}
        for claim in self.places:
            same = Q(lineup=claim.game.lineup) if claim.game.lineup else Q(pk=claim.game_id)
            games = Game.objects.filter(same, finished_at=None).order_by("waiting_since")
            for game in history.with_seats(games[: history.PAGE_SIZE]):
                if self._own_id not in game.people and opens(claim, game):
                    found[game] = claim.guest
        return found

    @property
    def games_waiting(self) -> list[Game]:
        """Those of `games_in_play` that wait for their guest."""
        games = self.games_in_play.items()
        return [game for game, guest in games if game.waiting_for_id == guest.pk]

    @cached_property
    def claims(self) -> list[Claim]:
        """All that this browser has asked for, the newest first. Their tokens are not checked."""
        keys = [key.removeprefix(_CLAIM) for key in self._tokens if key.startswith(_CLAIM)]
        if not keys:
            return []
        found = Claim.objects.filter(public_id__in=filter(PUBLIC_ID.fullmatch, keys))
        return list(found.select_related("game").order_by("-pk"))

    def made(self, claim: Claim) -> bool:
        """Whether this is the browser that asked."""
        key = _key_of(claim)
        guest = guest_for(self._tokens.get(key, ""), key)
        if guest and guest.pk == claim.guest_id:
            claim.guest = guest
            return True
        return False

    def token_for_joined(self, game: Game, guest: Player) -> str:
        """A pass to a game that a mail's pass has joined, which ends when that one does."""
        if any(claim.guest_id == guest.pk and opens(claim, game) for claim in self.places):
            return ""
        mailed = (seat.public_id for seat in self._mailed_seats() if seat.guest == guest)
        key = next(mailed, "")
        return key and lasting_like(self._tokens[key], guest, seat_purpose(game.public_id))

    @property
    def has_guest_who_signed_up(self) -> bool:
        return any(map(guest_is_gone, self._tokens.values()))

    @property
    def _allowed(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.was_allowed and not claim.ended_at]

    def _holds(self, claim: Claim) -> bool:
        """A friend can give only what they can see themselves, so they must still be seated.

        A block voids it, as the browser that was let in may be the blocked player's own.
        """
        people = claim.game.people
        return claim.answered_by_id in people and self.made(claim) and not blocks_among(people)

    def _find_guest_at(self, public_id: str) -> Player | None:
        if guest := guest_for(self._tokens.get(public_id, ""), seat_purpose(public_id)):
            return guest
        if not self._tokens:
            return None
        try:
            game = Game.objects.find(public_id)
        except NoSuchGame:
            return None
        if not any(id_in(token) in game.people for token in self._tokens.values()):
            return self._invited_to(game)
        return self._let_in_at(game) or self._mailed_to(game)

    def _let_in_at(self, game: Game) -> Player | None:
        if self._own_id in game.people:
            return None
        for claim in self._allowed:
            if claim.game_id == game.pk:
                claim.game = game  # Its seats have been read.
            if opens(claim, game) and self._holds(claim):
                return claim.guest
        return None

    def _invited_to(self, game: Game) -> Player | None:
        """The circle's guest joins a friend's new link, or they would have a namesake there."""
        if game.lineup or game.finished or self._is_account or self._own_id in game.people:
            return None
        if self._own_id:
            with_own = lineup_of_people({self._own_id, *game.people})
            if Circle.objects.filter(lineup=with_own).exists():
                return None  # Two of the inviter's friends share this browser.
        mailed = (
            seat.guest
            for seat in islice(self._mailed_seats(), MAILS_TRIED)
            if _awaits(game, seat.guest.pk, like=Game.objects.find(seat.public_id))
        )
        return self._let_in_at(game) or next(mailed, None)

    def _mailed_to(self, game: Game) -> Player | None:
        mailed = [key for key in self._tokens if PUBLIC_ID.fullmatch(key)]
        seats = self._mailed_seats(_leading_to(game, mailed) if mailed else set())
        return next((seat.guest for seat in seats if seat.guest.pk in game.people), None)

    def _mailed_seats(self, among: set[str] | None = None) -> Iterator[MailedSeat]:
        for key, token in reversed(self._tokens.items()):
            is_wanted = PUBLIC_ID.fullmatch(key) and (among is None or key in among)
            if is_wanted and (guest := guest_for(token, seat_purpose(key))):
                yield MailedSeat(key, guest)


def opens(claim: Claim, game: Game) -> bool:
    """Whether a yes covers this game. Not one of a tournament or the lobby, whoever sits there."""
    if game.pk == claim.game_id:
        return True
    if not (game.lineup or game.started_at):
        return _awaits(game, claim.guest_id, like=claim.game)
    if game.in_tournament or not claim.is_about(game):
        return False
    return not game.public or Contest(game).first_game.rematch_of_id is not None


def _awaits(game: Game, guest_id: int, like: Game) -> bool:
    """Whether this is a friend's invitation, with just the seats for the rest of those people."""
    missing, seats_free = like.people - game.people, game.players - len(game.seats)
    may_fill = bool(like.lineup) and game.people <= like.people and len(missing) == seats_free
    # The guest's own invitation may be meant for anyone.
    return may_fill and game.creator_id != guest_id and not (game.public or game.rated)


def has_claims(cookie: str) -> bool:
    return _CLAIM in cookie


def with_seat(cookie: str, public_id: str, token: str) -> str:
    return _with(cookie, public_id, token)


def with_claim(cookie: str, claim: Claim) -> str:
    """The token is given at once, and opens nothing until the claim has had a yes."""
    key = _key_of(claim)
    return _with(cookie, key, token_for(claim.guest, key))


def _key_of(claim: Claim) -> str:
    """Its name in the cookie, and its token's purpose."""
    return f"{_CLAIM}{claim.public_id}"


def _read(cookie: str) -> dict[str, str]:
    entries = (entry.partition(":") for entry in cookie.split("|")[-MAX_PASSES:])
    return {key: token for key, _, token in entries if id_in(token) is not None}


def _with(cookie: str, key: str, token: str) -> str:
    """A full cookie first loses the oldest pass that a new mail or request can make again."""
    tokens = _read(cookie)
    tokens.pop(key, None)
    if len(tokens) >= MAX_PASSES:
        ids = [each.removeprefix(_CLAIM) for each in tokens]
        in_use = Claim.objects.allowed().filter(public_id__in=filter(PUBLIC_ID.fullmatch, ids))
        del tokens[min(tokens, key={_key_of(claim) for claim in in_use}.__contains__)]
    return "|".join(f"{name}:{value}" for name, value in (tokens | {key: token}).items())


def _leading_to(game: Game, mailed: list[str]) -> set[str]:
    """The ids of the games of this contest, and of those from which it follows by rematches."""
    found = set(game.match.game_public_ids) if game.match else set()
    if not (game.rematch_of_id or game.number > 1):
        return found
    earliest = Game.objects.filter(public_id__in=mailed).order_by("pk").values("pk")[:1]
    theirs = Game.objects.filter(lineup=game.lineup, pk__gte=Subquery(earliest), pk__lt=game.pk)
    games, matches = {game.rematch_of_id}, {game.match_id}
    rows = theirs.order_by("-pk").values_list("pk", "public_id", "match", "rematch_of")
    for pk, public_id, match, before in rows if game.lineup else ():
        if pk in games or (match and match in matches):
            found.add(public_id)
            games.add(before)
            matches.add(match)
    return found
