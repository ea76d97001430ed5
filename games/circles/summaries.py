"""Circles as one member sees them. A list costs the same few queries however long it is."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet, Subquery
from django.utils.functional import cached_property

from games.circles.score import Score, Side
from games.drawing import words
from games.models import Circle, Game, Member, Player, Seat
from games.models.blocks import Block
from games.models.player import barred
from games.models.seat import CONTINUED
from games.models.standing import won_contest
from games.play.history import with_seats
from games.social import chat
from games.social.models.chat import Message
from games.web import site


@dataclass(frozen=True)
class Summary:
    member: Member
    latest: Game
    wins: Counter[int]  # by player
    in_play: list[str]  # public ids, the newest first
    is_closed: bool

    @property
    def circle(self) -> Circle:
        return self.member.circle

    @cached_property
    def sides(self) -> list[Side]:
        """The reader comes first."""
        you = self.member.player_id
        people = sorted(self.circle.people, key=lambda pk: (pk != you, pk))
        return [Side(self.latest.seats_held_by(pk)[0], self.wins[pk], pk == you) for pk in people]

    @property
    def others(self) -> list[Side]:
        return self.sides[1:]

    @property
    def title(self) -> str:
        return words.listed(self.others)

    @property
    def score(self) -> Score:
        return Score(self.sides)

    @property
    def last_played(self) -> datetime | None:
        return self.latest.finished_at

    @property
    def has_chat(self) -> bool:
        return not (self.latest.chat_closed or site.current().chat_off)

    def side_of(self, player_id: int | None) -> Side | None:
        return next((side for side in self.sides if side.seat.player_id == player_id), None)


def memberships(player: Player) -> QuerySet[Member]:
    """With `closed` and `latest_id`. The one with the latest move, offer or message is first."""
    games = Game.objects.filter(lineup=OuterRef("circle__lineup"))
    # As in `Circle.latest_game`. A tournament's terms and its closed chat are the organiser's.
    latest = games.filter(started_at__isnull=False, in_tournament=False).order_by("-pk")[:1]
    changed_at = games.values("lineup").annotate(at=Max("changed_at")).values("at")
    blocks = Block.objects.filter(
        blocker=OuterRef("player"), blocked__memberships__circle=OuterRef("circle")
    )
    # Deleting an account leaves its player nameless.
    obstacles = Member.objects.filter(
        barred("player") | Q(player__name="") | Exists(blocks), circle=OuterRef("circle")
    )
    return (
        player.memberships.select_related("circle")  # type: ignore[no-redef]
        .annotate(closed=Exists(obstacles), latest_id=Subquery(latest.values("pk")))
        .order_by(Subquery(changed_at).desc(), "-pk")
    )


def listed(player: Player) -> QuerySet[Member]:
    return memberships(player).filter(Q(hidden=False, closed=False))


def summary_of(circle: Circle, player: Player | None) -> Summary | None:
    """None for an outsider."""
    is_member = player and player.pk in circle.people
    found = summarise(memberships(player).filter(circle=circle)) if player and is_member else []
    return next(iter(found), None)


def summarise(members: Iterable[Member]) -> list[Summary]:
    """The members must come from `memberships`."""
    members = list(members)
    lineups = [member.circle.lineup for member in members]
    games = with_seats(Game.objects.filter(pk__in=[member.latest_id for member in members]))
    latest = {game.lineup: game for game in games}
    wins: defaultdict[str, Counter[int]] = defaultdict(Counter)
    won = Seat.objects.filter(won_contest(), game__lineup__in=lineups).order_by()
    for lineup, player, count in won.values_list("game__lineup", "player").annotate(Count("pk")):
        wins[lineup][player] = count
    in_play = defaultdict(list)
    unfinished = Game.objects.filter(lineup__in=lineups, finished_at=None).order_by("-pk")
    for lineup, public_id in unfinished.values_list("lineup", "public_id"):
        in_play[lineup].append(public_id)
    return [
        Summary(member, latest[lineup], wins[lineup], in_play[lineup], member.closed)
        for member in members
        # A member who signs up between these queries changes the lineup.
        if (lineup := member.circle.lineup or "") in latest
    ]


def unread(player: Player, members: Iterable[Member]) -> dict[int, Message]:
    """By the circle's id: its last message, if that is someone else's and has not been read."""
    by_lineup = {member.circle.lineup or "": member for member in members}
    last = {} if site.current().chat_off else chat.last_heard(player, by_lineup)
    return {
        member.circle_id: message
        for lineup, message in last.items()
        if message.pk > (member := by_lineup[lineup]).read_up_to and message.sender != player.pk
    }


def played(circle: Circle) -> QuerySet[Game]:
    """The contests that are over, the latest first. A match is there once, by its last game."""
    went_on = Seat.objects.filter(game=OuterRef("pk"), match_result=CONTINUED)
    games = circle.games.filter(started_at__isnull=False, finished_at__isnull=False)
    return games.filter(Q(match=None) | ~Exists(went_on)).order_by("-finished_at", "-pk")
