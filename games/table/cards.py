"""What a list of games says about each one. table/history/_cards.html draws it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.drawing import words
from games.models import Game, Leaving, Move, Player, Result, Status
from games.play import history, opponents
from games.play.contests import Contest
from games.rules import Target
from games.table import nearness
from games.web.identity import Visitor
from games.web.passes import Passes

# On a phone, a longer one would make the tag wider than its line.
LONGEST_NAME_IN_A_TAG = 12


@dataclass(frozen=True)
class Card:
    """A single game, or a match by its present game."""

    game: Game
    player: Player
    last_move: Move | None = None
    is_for_others: bool = False  # As on a public profile, where the player is not "you".

    @property
    def title(self) -> str:
        shown = opponents.shown_seats(self.game, self.player)
        return words.listed(shown) if shown else _("Open invitation")

    @cached_property
    def seat(self) -> int:
        reserved = (seat.number for seat in self.game.seats_held_by(self.player.pk))
        return self.game.you(self.player) or next(reserved, 1)

    @property
    def trio(self) -> str:
        return self.game.trios.split(",")[self.seat - 1]

    @property
    def url(self) -> str:
        game = self.game
        return Contest(game).url if game.finished and game.started_at else game.url

    @property
    def match_score(self) -> str:
        game = self.game
        return Contest(game).score_seen_by(self.seat) if game.match and game.started_at else ""

    @property
    def is_yours(self) -> bool:
        """Whether it waits for the player's move, or for their answer to an invitation."""
        if self.game.status == Status.WAITING:
            return not self.game.seats_of(self.player)
        return self.game.waiting_for_id == self.player.pk

    @cached_property
    def state(self) -> tuple[str, str]:
        """The tag's CSS class, and its text."""
        game, mine = self.game, self.game.seats_of(self.player)
        if self.is_yours:
            return "yours", _("Your turn") if mine else _("You are invited")
        if game.status == Status.WAITING:
            return "idle", _("Not begun")
        if game.status == Status.PLAYING:
            if not game.seats_in_play(self.player):
                return "lost", _("You are out")
            name = str(game.seat(game.to_move))
            if len(name) > LONGEST_NAME_IN_A_TAG:
                return "idle", _("Their turn")
            return "idle", _("%(name)s to move") % {"name": name}
        if not game.started_at:
            return "idle", game.ending_label
        winners = Contest(game).winners
        if not winners and not (len(mine) == 1 and mine[0].contest_result == Result.LOST):
            return "idle", _("No winner")
        if len(mine) > 1:
            return "idle", words.winners([game.seat(n) for n in winners])
        return ("won", _("Won")) if mine[0].contest_result == Result.WON else ("lost", _("Lost"))

    @property
    def news(self) -> str:
        """What happened last. For a game that is over, how it ended."""
        game, last = self.game, self.last_move
        if game.status == Status.WAITING:
            if self.is_yours:
                return self._about(1, _("{name} invites you to play"))
            if not all(seat.taken for seat in game.seats):
                return _("Waiting for an answer")
            return _("Waiting for players")
        if game.finished and not (game.winners and last):
            return game.ending_text
        if last is None:
            return _("No moves yet")
        if last.notation == Leaving.TIMEOUT:
            return self._about(last.seat, _("{name} ran out of time"), _("You ran out of time"))
        if (move := last.move) is None:
            return self._about(last.seat, _("{name} gave up"), _("You gave up"))
        if game.finished:
            return self._match_with_the_house()
        if move.action is None:
            return self._about(last.seat, _("{name} skipped a turn"), _("You skipped a turn"))
        if move.target is Target.HOUSE:
            return self._about(last.seat, _("{name} changed the House"), _("You changed the House"))
        texts = _("{name} played {action}"), _("You played {action}")
        return self._about(last.seat, *texts, action=words.face(move.action))

    @property
    def happened_at(self) -> datetime:
        """Not `changed_at`, which a chat message moves too."""
        game = self.game
        played_at = self.last_move and self.last_move.played_at
        return game.finished_at or played_at or game.started_at or game.created_at

    @property
    def time_left(self) -> str:
        """On the clock of whoever is to move. A list is not redrawn often enough for seconds."""
        game, now = self.game, timezone.now()
        if game.paused_until and game.paused_until > now:
            return _("Clock paused")
        if game.deadline is None or game.status != Status.PLAYING:
            return ""
        seconds = int((game.deadline - now).total_seconds())
        if seconds < 60:
            return _("Under a minute left")
        left = words.time_left(seconds) if seconds >= 3600 else words.duration(seconds // 60 * 60)
        return _("%(time)s left") % {"time": left}

    @property
    def is_urgent(self) -> bool:
        """Whether the player's own clock is in its last quarter."""
        game = self.game
        if not (self.is_yours and game.deadline and game.clock):
            return False
        return game.deadline - timezone.now() < timedelta(seconds=game.clock / 4)

    @cached_property
    def near_win(self) -> tuple[str, str] | None:
        """A CSS class and a sentence, if someone is one move from a win. An opponent goes first."""
        game = self.game
        if game.status != Status.PLAYING or not game.shows_nearness:
            return None
        position = game.position
        near = [seat for seat in position.remaining if nearness.of(position, seat).away == 1]
        if not near:
            return None
        seat = min(near, key=self._is_you)
        if self._is_you(seat):
            return "chance", _("You are one move from winning")
        return "threat", self._about(seat, _("{name} is one move from winning"))

    def _match_with_the_house(self) -> str:
        first, *others = winners = self.game.winning_seats
        if others:
            return words.winners([self.game.seat(number) for number in winners])
        return self._about(first, _("{name} matched the House"), _("You matched the House"))

    def _is_you(self, seat: int) -> bool:
        """At one device nobody is "you", as every seat is the player's."""
        own = [each.number for each in self.game.seats_of(self.player)]
        return own == [seat] and not self.is_for_others

    def _about(self, seat: int, of_another: str, of_you: str = "", **values: str) -> str:
        name = format_html("<bdi>{}</bdi>", str(self.game.seat(seat)))
        return format_html(of_you if self._is_you(seat) else of_another, name=name, **values)


def cards_for(player: Player | None, games: Iterable[Game]) -> list[Card]:
    """It costs one query, however many games there are. They must come `with_seats`."""
    if player is None:
        return []
    games = list(games)
    last_moves = history.last_moves(games)
    return [Card(game, player, last_moves.get(game.pk)) for game in games]


def let_in_cards(passes: Passes) -> list[Card]:
    """For the games in play that a friend has let this browser into."""
    games = passes.games_in_play
    last_moves = history.last_moves(games)
    return [Card(game, guest, last_moves.get(game.pk)) for game, guest in games.items()]


def lists_version(browser: Visitor) -> str:
    """It changes with the browser's lists. Read it before them, so that no change falls between."""
    let_in = browser.passes.games_in_play
    return f"{history.version(browser.player)}.{sum(game.pk + game.version for game in let_in)}"
