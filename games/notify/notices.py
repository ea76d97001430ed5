"""The kinds of notice of every game: an invitation, a turn, a reminder, a warning, a result."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.html import strip_tags
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.drawing import words
from games.models import Game, Result, Status
from games.notify.models import Notice
from games.notify.news import News, register
from games.play import vacations
from games.play.setup import DAY
from games.table import captions, invitation, match_words
from games.table.log import Entry
from games.web import links, site
from games.web.credentials import seat_purpose, token_for

PASS_LASTS = timedelta(days=14)
# Other features add to the news of a result, each with a function that gives a sentence or "".
RESULT_NOTES: list[Callable[[Game], str]] = []


class CallToTable(News):
    """A base for news that asks the player to come and play. A guest gets a link to their seat."""

    def is_still_true(self, notice: Notice) -> bool:
        game = self.game
        return game.waiting_for_id == self.player.pk and game.rolls_made == notice.rolls_made

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry in self.scene.entries if entry.number > self.scene.seen]

    @property
    def sentences(self) -> list[str]:
        if self.game.status == Status.WAITING:
            return [f"{term}." for term in invitation.terms(self.game)]
        said = self.match_sentences()
        if roll := self.scene.open_roll:
            said.append(_("Your roll is %(roll)s.") % {"roll": words.face(roll)})
        return [*said, *self._clock_sentences()]

    @property
    def button_label(self) -> str:
        return _("Make your move") if self.game.started_at else _("Answer the invitation")

    @cached_property
    def seat_url(self) -> str:
        """For a guest who reads this on another device. An account can log in."""
        if not self.player.is_guest or site.current().members_only:
            return ""
        token = token_for(self.player, seat_purpose(self.game.public_id), PASS_LASTS)
        return f"{links.origin()}{reverse('seat-pass', args=[self.game.public_id, token])}"

    def match_sentences(self) -> list[str]:
        return _match_so_far(self)

    def _clock_sentences(self) -> list[str]:
        game, seconds_left = self.game, self.scene.seconds_left
        if seconds_left is None or game.deadline is None or game.clock is None:
            return []
        vacation = vacations.current(self.player) if game.clock >= DAY else None
        if vacation is None or vacation.starts_at >= game.deadline:
            return [_("Time left: %(time)s.") % {"time": words.time_left(seconds_left)}]
        # This is correct both before and after the worker moves the deadline for the vacation.
        running_from = game.paused_until or game.deadline - timedelta(seconds=game.clock)
        left = game.deadline - max(running_from, vacation.starts_at)
        text = _("You are on vacation until %(end)s. Time left after that: %(time)s.")
        end = strip_tags(words.moment(vacation.ends_at))
        return [text % {"end": end, "time": words.time_left(round(left.total_seconds()))}]


@register
class TimeRunningOut(CallToTable):
    kind = "warning"
    label = gettext_lazy("A warning that time is running out")
    rank = 10
    urgent_mail = urgent_push = True

    @property
    def headline(self) -> str:
        return _("Your time is running out against %(names)s") % {"names": self.opponents}

    def title(self, news: Sequence[News]) -> str:
        return self.headline

    def match_sentences(self) -> list[str]:
        said = super().match_sentences()
        if self.game.match and self.game.started_at:
            said.append(_("If your time runs out, you lose the whole match."))
        return said


@register
class YourTurn(CallToTable):
    kind = "turn"
    label = gettext_lazy("A notice of a turn")
    rank = 20
    urgent_push = True

    @property
    def headline(self) -> str:
        return _("It is your turn against %(names)s") % {"names": self.opponents}

    def title(self, news: Sequence[News]) -> str:
        count = len(news)
        if count == 1 or any(each.kind != self.kind for each in news):
            return super().title(news)
        text = ngettext("It is your turn in %(n)s game", "It is your turn in %(n)s games", count)
        return text % {"n": count}


@register
class Invited(CallToTable):
    kind = "invitation"
    label = gettext_lazy("An invitation to a game")
    rank = 40

    @property
    def headline(self) -> str:
        if self.game.rematch_of_id:
            return _("%(name)s offers you a rematch") % {"name": self.game.seat(1)}
        return _("%(name)s invites you to play") % {"name": self.game.seat(1)}


@register
class Reminder(CallToTable):
    kind = "reminder"
    label = gettext_lazy("A reminder from another player")
    rank = 15

    @property
    def headline(self) -> str:
        news = (YourTurn if self.game.started_at else Invited)(self.game, self.player)
        return _("Reminder: %(news)s") % {"news": news.headline}


@register
class GameOver(News):
    kind = "result"
    label = gettext_lazy("A game’s result")
    rank = 50

    def is_still_true(self, notice: Notice) -> bool:
        return self.game.finished and self.player.pk in self.game.people

    @property
    def headline(self) -> str:
        if not self.game.started_at:
            return str(self.game.ending_text)
        names = {"names": self.opponents}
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
    def entries(self) -> list[Entry]:
        return self.scene.entries[-1:]

    @property
    def sentences(self) -> list[str]:
        if not self.game.started_at:
            return []
        winners = [self.game.seat(number) for number in self.scene.winners]
        result = f"{words.winners(winners)}." if winners else captions.ending(self.scene)
        notes = [sentence for note in RESULT_NOTES if (sentence := note(self.game))]
        return [result, *_match_so_far(self), *notes]

    @property
    def button_label(self) -> str:
        return _("See the match") if self.scene.ends_match else _("See the game")


def _match_so_far(news: News) -> list[str]:
    game, match = news.game, news.game.match
    if match is None:
        return []
    length = f"{match_words.length(match.first_to)}."
    score = _("Score: %(score)s.") % {"score": match_words.score(match, game)}
    if match.finished:
        return [score]
    # No mail was sent about the end of the game before this one.
    last = "" if news.scene.seen else match_words.last_result(game)
    return [f"{last}.", score, length] if last else [score, length]
