"""What a notice says, in the language that is active."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.html import strip_tags
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.drawing import words
from games.models import Game, Player, Result
from games.notify.models import Kind, Notice
from games.play import vacations
from games.play.setup import DAY
from games.table import captions, match_words
from games.table.log import Entry
from games.table.scene import Scene
from games.web import site
from games.web.credentials import seat_purpose, token_for

PASS_LASTS = timedelta(days=14)
URGENCY = (Kind.WARNING, Kind.TURN, Kind.PAIRING, Kind.INVITATION, Kind.RESULT)


@dataclass
class News:
    """What one player is told about one game."""

    kind: Kind
    game: Game
    player: Player

    @cached_property
    def scene(self) -> Scene:
        return Scene(self.game, self.player)

    @property
    def headline(self) -> str:
        others = [seat for seat in self.game.seats if seat.player_id != self.player.pk]
        names = {"names": words.listed(others or self.game.seats), "name": self.game.seat(1)}
        if self.kind == Kind.WARNING:
            return _("Your time is running out against %(names)s") % names
        if self.kind == Kind.TURN:
            return _("It is your turn against %(names)s") % names
        if self.kind == Kind.PAIRING:
            return _("Your tournament match against %(names)s has begun") % names
        if self.kind == Kind.INVITATION and self.game.rematch_of_id:
            return _("%(name)s offers you a rematch") % names
        if self.kind == Kind.INVITATION:
            return _("%(name)s invites you to play") % names
        if self._lost_seat:
            return _("You no longer have a seat in the game that %(name)s opened") % names
        if self._never_began:
            return str(self.game.ending_text)
        lost = any(seat.contest_result == Result.LOST for seat in self.scene.your_seats)
        if self.scene.ends_match:
            if self.scene.you_won:
                return _("You won your match against %(names)s") % names
            if lost:
                return _("You lost your match against %(names)s") % names
            return _("Your match with %(names)s is over") % names
        if not (self.game.winners or lost):
            return _("Your game with %(names)s is over") % names
        if self.scene.you_won:
            return _("You won your game against %(names)s") % names
        return _("You lost your game against %(names)s") % names

    @property
    def _lost_seat(self) -> bool:
        return self.player.pk not in self.game.people

    @property
    def _never_began(self) -> bool:
        return self.game.finished and not self.game.started_at

    @property
    def entries(self) -> list[Entry]:
        """What has happened since the player last moved, or how the game ended."""
        if self._lost_seat:
            return []
        if self.game.finished:
            return self.scene.entries[-1:]
        return [entry for entry in self.scene.entries if entry.number > self.scene.seen]

    @property
    def sentences(self) -> list[str]:
        scene, said = self.scene, []
        if self._lost_seat:
            # No reason is given: a player is never told that they are blocked.
            return [_("It does not count as a loss. You can find another game in the lobby.")]
        if self.kind == Kind.PAIRING:
            clock = words.duration(self.game.clock or 0)
            return [_("Time for each move: %(time)s.") % {"time": clock}]
        if self._never_began:
            return []
        if self.game.finished:
            winners = [self.game.seat(number) for number in scene.winners]
            result = f"{words.winners(winners)}." if winners else captions.ending(scene)
            return [result, *self._match_sentences()]
        if scene.roll:
            said.append(_("Your roll is %(roll)s.") % {"roll": words.face(scene.roll)})
        return [*self._match_sentences(), *said, *self._clock_sentences()]

    def _match_sentences(self) -> list[str]:
        game, match = self.game, self.game.match
        if match is None:
            return []
        length = f"{match_words.length(match.first_to)}."
        if not game.started_at:
            return [length]
        score = _("Score: %(score)s.") % {"score": match_words.score(match, game)}
        if match.finished:
            return [score]
        # No mail was sent about the end of the game before this one.
        last = "" if self.scene.seen else match_words.last_result(game)
        said = [f"{last}.", score, length] if last else [score, length]
        if self.kind == Kind.WARNING:
            said.append(_("If your time runs out, you lose the whole match."))
        return said

    def _clock_sentences(self) -> list[str]:
        game, seconds_left = self.game, self.scene.seconds_left
        if seconds_left is None or game.deadline is None or game.clock is None:
            return []
        vacation = vacations.current(self.player) if game.clock >= DAY else None
        if vacation is None or vacation.starts_at >= game.deadline:
            return [_("Time left: %(time)s.") % {"time": words.time_left(seconds_left)}]
        # Right whether or not the worker has yet moved the deadline for this vacation.
        running_from = game.paused_until or game.deadline - timedelta(seconds=game.clock)
        left = game.deadline - max(running_from, vacation.starts_at)
        text = _("You are on vacation until %(end)s. Time left after that: %(time)s.")
        end = strip_tags(words.moment(vacation.ends_at))
        return [text % {"end": end, "time": words.time_left(round(left.total_seconds()))}]

    @property
    def button_label(self) -> str:
        if self.kind == Kind.PAIRING:
            return _("Go to your table")
        if self.kind == Kind.RESULT:
            return _("See the match") if self.scene.ends_match else _("See the game")
        return _("Answer the invitation") if self.kind == Kind.INVITATION else _("Make your move")

    @property
    def url(self) -> str:
        path = self.scene.contest.url if self.scene.ends_match else self.game.url
        return f"{settings.SITE_URL}{path}"

    @cached_property
    def seat_url(self) -> str:
        """For a guest who reads this on another device. An account can log in."""
        if self.kind == Kind.RESULT or self.game.finished or not self.player.is_guest:
            return ""
        if site.current().members_only:  # The link would be closed.
            return ""
        token = token_for(self.player, seat_purpose(self.game.public_id), PASS_LASTS)
        return f"{settings.SITE_URL}{reverse('seat-pass', args=[self.game.public_id, token])}"


def still_true(notices: Iterable[Notice], player: Player) -> list[News]:
    """Drop the notices that are out of date. Return one item a game, the most urgent first."""
    by_game: dict[int, News] = {}
    for notice in sorted(notices, key=lambda notice: (URGENCY.index(notice.kind), notice.pk)):
        game = notice.game
        same_turn = game.waiting_for_id == player.pk and game.rolls_made == notice.rolls_made
        is_over = game.finished or player.pk not in game.people
        holds: dict[str, bool] = {Kind.RESULT: is_over, Kind.PAIRING: not is_over}
        if holds.get(notice.kind, same_turn):
            by_game.setdefault(game.pk, News(Kind(notice.kind), game, player))
    return list(by_game.values())


def title(news: Sequence[News]) -> str:
    if len(news) == 1 or news[0].kind == Kind.WARNING:
        return news[0].headline
    if all(each.kind == Kind.TURN for each in news):
        text = ngettext(
            "It is your turn in %(n)s game", "It is your turn in %(n)s games", len(news)
        )
    else:
        text = ngettext("News from %(n)s game", "News from %(n)s games", len(news))
    return text % {"n": len(news)}
