"""One true and kind sentence about a game that ended with a match. It needs no solver or query."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.drawing import words
from games.models import Move
from games.rules import Face, Position, Target
from games.solver import winning_faces


class Epilogue(NamedTuple):
    """`moves` are the game's last, or all of them. `you` is the reader's seat, if they have one."""

    rules: str
    moves: Sequence[Move]
    names: Sequence[str]
    you: int | None
    ends_match: bool = False

    @property
    def sentence(self) -> SafeString:
        """The first thing that can be said, from the most telling to the plainest."""
        last = self.moves[-1]
        before = last.position_under(self.rules)
        assert last.move
        if last.seat not in before.after(last.move).winners:
            return self._say(_("The last move changed the House, and that made the match."))
        if self.ends_match:  # There, "one move from winning" would be read as winning the match.
            return self._winning_move()
        if self.you != last.seat and self.you in before.remaining:
            return next(self._for_a_loser(self.you, before), None) or self._winning_move()
        return next(self._for_the_winner(before), None) or self._winning_move()

    def _for_a_loser(self, you: int, before: Position) -> Iterator[SafeString]:
        if _winning(before, you):
            yield self._say(_("So close: you were one move from winning too."))
        if times := self._near_misses(you):
            once = _("You were once just one roll from winning.")
            text = once if times == 1 else _("You were one roll from winning, {times}.")
            yield self._say(text, times=_times(times))

    def _for_the_winner(self, before: Position) -> Iterator[SafeString]:
        winner = before.to_move
        rivals = [seat for seat in before.remaining if seat != winner]
        for rival in rivals:
            if _winning(before, rival):
                yield self._say(_("Just in time: {name} was one move from winning."), rival)
        for rival in rivals if winner == self.you else ():
            if self._stopped(winner, rival):
                yield self._say(_("On the way, you stopped {name} by changing the House."), rival)
        for rival in rivals:
            if times := self._near_misses(rival):
                once = _("{name} was once just one roll from winning.")
                text = once if times == 1 else _("{name} was one roll from winning, {times}.")
                yield self._say(text, rival, times=_times(times))

    def _winning_move(self) -> SafeString:
        last = self.moves[-1]
        assert last.move
        if last.move.target is Target.HOUSE:
            yours = _("You won by changing the House to match your pyramids.")
            theirs = _("{name} won by changing the House.")
        else:
            yours = _("You rolled {face}, and found the winning move.")
            theirs = _("{name} rolled {face}, just what was needed.")
        text = yours if last.seat == self.you else theirs
        return self._say(text, last.seat, face=words.face(last.faces[-1]))

    def _near_misses(self, seat: int) -> int:
        """How often the seat could have won, had it rolled otherwise. 0 if turns are missing."""
        if self.moves[0].turn:
            return 0
        chances = (
            (_winning(stored.position_under(self.rules), seat), stored.roll)
            for stored in self.moves
            if stored.seat == seat and stored.move
        )
        return sum(bool(faces) and roll not in faces for faces, roll in chances)

    def _stopped(self, seat: int, rival: int) -> bool:
        """Whether the seat ever changed the House so that the rival lost every winning roll."""
        for stored in self.moves[:-1]:
            if stored.seat == seat and (move := stored.move) and move.target is Target.HOUSE:
                position = stored.position_under(self.rules)
                if _winning(position, rival) and not _winning(position.after(move), rival):
                    return True
        return False

    def _say(self, text: str, seat: int = 1, **values: str) -> SafeString:
        return format_html(text, name=format_html("<bdi>{}</bdi>", self.names[seat - 1]), **values)


def _winning(position: Position, seat: int) -> tuple[Face, ...]:
    return winning_faces(position.rules, position.trio(seat), position.house)


def _times(count: int) -> str:
    if count == 2:
        return _("twice")
    return ngettext("%(n)s time", "%(n)s times", count) % {"n": count}
