"""A reason in words and die faces. Show it with study/_reason.html and study/css/reason.css."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.drawing import words
from games.reasons import Comparison, Outlook, Reason, Shot
from games.rules import Face, Move, Trio
from games.solver import Option, chances
from games.study.edges import Edge, Kind, Step, edge
from games.study.figures import percent
from games.study.pictures import Picture, picture


class Side(NamedTuple):
    """One of the two moves, with what is drawn for it."""

    label: str
    best: bool
    picture: Picture
    chance: str  # empty where a figure would not tell the moves apart
    shot: Shot | None  # the one that the reason is about, if any
    address: str
    shown: bool
    line: Sequence[Step] = ()
    counted: tuple[Face, ...] | None = None  # the rolls that an edge counts, if it counts any

    @property
    def faces(self) -> list[tuple[Face, str]]:
        """Each face, and whether it "wins", "misses" or is "unplayable"."""
        if self.counted is not None:
            return [(face, "wins" if face in self.counted else "misses") for face in Face]
        if self.shot is None:
            return []
        states = dict.fromkeys(Face, "unplayable") | dict.fromkeys(self.shot.playable, "misses")
        return list((states | dict.fromkeys(self.shot.winning, "wins")).items())


@dataclass(frozen=True)
class Explanation:
    """`names` are in seat order. The seat `reader` is spoken to as "you".

    For a `hint`, neither move has been played, and the worse one is the next best.
    Once a turn is `retried`, the reader has made both moves, so neither is called "your move".
    Beside a table, `addresses` put the worse and the better move on it, and `shown` is there now.
    """

    comparison: Comparison
    names: Sequence[str]
    reader: int | None = None
    hint: bool = False
    addresses: tuple[str, str] = ("", "")
    shown: Move | None = None
    retried: bool = False

    @property
    def reason(self) -> Reason:
        return self.comparison.reason

    @property
    def mover(self) -> int:
        return self.comparison.position.to_move

    @cached_property
    def edge(self) -> Edge | None:
        return edge(self.comparison) if self.reason is Reason.LATER else None

    @cached_property
    def sides(self) -> tuple[Side, Side]:
        """The worse move, then the better one."""
        if self.hint:
            worse = _("Next best move")
        elif self.retried:
            worse = _("In the game")
        else:
            worse = _("Your move") if self.mover == self.reader else _("Move played")
        return (
            self._side(worse, self.comparison.worse),
            self._side(_("Best move"), self.comparison.better),
        )

    @property
    def sentence(self) -> SafeString:
        worse, better = self.sides
        if self.reason is Reason.MISSED_WIN:
            return format_html("{}", _("The best move matches the House, and wins at once."))
        if self.reason is Reason.GAVE_THE_GAME:
            winners = self.comparison.worse.after.winners
            text = ngettext(
                "{after}, {names} matches the House and wins.",
                "{after}, {names} match the House and share the win.",
                len(winners),
            )
            names = SafeString(words.listed(map(self._name, winners)))
            return format_html(text, after=self._after(worse), names=names)
        if worse.shot and better.shot:
            first, second = (
                (worse, better) if self.reason is Reason.THEIR_FACES else (better, worse)
            )
            return format_html("{} {}", self._winning_faces(first), self._winning_faces(second))
        return self._edge_in_words()

    @property
    def faces_caption(self) -> SafeString | None:
        shot = self.sides[0].shot
        if shot is None:
            return None
        if shot.seat != self.mover:
            text = _("Marked: the rolls with which {name} wins at once.")
        else:
            text = _("Marked: the rolls that win next turn, if the House stays as it is.")
        return format_html(text, name=self._name(shot.seat))

    @property
    def ways_caption(self) -> SafeString:
        assert self.edge
        if self.edge.face:
            text = _("That roll, and then the shortest way to the House:")
        elif self.edge.kind is Kind.THEIR_LONGER_WAY:
            text = _("The shortest way to the House for {name}:")
        else:
            text = _("The shortest way to the House from there:")
        return format_html(text, name=self._name(self.comparison.worse.after.to_move))

    def _side(self, label: str, outlook: Outlook) -> Side:
        shots = {Reason.THEIR_FACES: outlook.theirs, Reason.YOUR_FACES: outlook.yours}
        option = Option(outlook.move, chances(outlook.table, outlook.after))
        drawn = picture(self.comparison.position, option)
        best = outlook is self.comparison.better
        shot, shown = shots.get(self.reason), outlook.move == self.shown
        side = Side(label, best, drawn, self._chance(outlook), shot, self.addresses[best], shown)
        if not self.edge:
            return side
        counted = self.edge.faces[best] if any(self.edge.faces) else None
        return side._replace(line=self.edge.lines[best], counted=counted)

    def _chance(self, outlook: Outlook) -> str:
        if percent(self.comparison.worse.chance) == percent(self.comparison.better.chance):
            return ""
        return ("" if self.comparison.exact else "≈") + percent(outlook.chance)

    def _name(self, seat: int) -> SafeString:
        return format_html("<bdi>{}</bdi>", self.names[seat - 1])

    def _after(self, side: Side) -> str:
        if side.best:
            return _("After the best move")
        if self.hint:
            return _("After the next best move")
        yours = self.mover == self.reader and not self.retried
        return _("After your move") if yours else _("After the move played")

    def _winning_faces(self, side: Side) -> SafeString:
        assert side.shot
        seat, winning, playable = side.shot
        faces = _any_of(winning) if winning else ""
        # The same faces are a better shot when fewer can be played, so then say how many can.
        if winning and len({len(each.shot.playable) for each in self.sides if each.shot}) > 1:
            faces = _("%(faces)s (%(winning)s of the %(playable)s rolls that can be played)") % {
                "faces": faces,
                "winning": len(winning),
                "playable": len(playable),
            }
        text = self._shot_wording(side.shot)
        return format_html(text, after=self._after(side), name=self._name(seat), faces=faces)

    def _shot_wording(self, shot: Shot) -> str:
        if not shot.winning:
            yours = _("{after}, no roll wins for you.")
            theirs = _("{after}, no roll wins for {name}.")
        elif shot.seat == self.mover:
            yours = _("{after}, you could win next turn with {faces}.")
            theirs = _("{after}, {name} could win next turn with {faces}.")
        else:
            yours = _("{after}, you win with {faces}.")
            theirs = _("{after}, {name} wins with {faces}.")
        return yours if shot.seat == self.reader else theirs

    def _edge_in_words(self) -> SafeString:
        assert self.edge
        kind, (worse, better), faces, face = self.edge
        return format_html(
            self._edge_wording(kind, len(better)),
            name=self._name(self.comparison.worse.after.to_move),
            better=len(better),
            worse=len(worse),
            faces=_any_of(faces[1]) if faces[1] else "",
            face=words.face(face) if face else "",
            way=", ".join(words.face(step.face) for step in better),
        )

    def _edge_wording(self, kind: Kind, moves: int) -> str:
        return {
            Kind.SHORTER_WAY: ngettext(
                "The best move leaves a quicker way: {better} move, not {worse}.",
                "The best move leaves a quicker way: {better} moves, not {worse}.",
                moves,
            ),
            Kind.THEIR_LONGER_WAY: ngettext(
                "After the best move, {name} needs {better} move, not {worse}.",
                "After the best move, {name} needs {better} moves, not {worse}.",
                moves,
            ),
            Kind.ROLLS_THAT_LEAD_ON: _("After the best move, more rolls lead nearer: {faces}."),
            Kind.ROLLS_FOR_THE_HOUSE: _(
                "After the best move, more rolls can change the House: {faces}."
            ),
            Kind.THEIR_CHANGE: _("The best move is safer if {name} rolls {face} for the House."),
            Kind.YOUR_ROLL: _("After the best move, rolling {face} next turn helps more."),
            Kind.THEIR_ROLL: _("The best move does better if {name} rolls {face}."),
            Kind.THE_WAY: _("After the best move, the way to the House is: {way}."),
        }[kind]


@dataclass(frozen=True, kw_only=True)
class Hindsight(Explanation):
    """The reader's own move, explained beside a later table: so it speaks in the past tense.

    With `hint`, they played the better move.
    """

    house_now: Trio

    @property
    def former_house(self) -> Trio | None:
        """The House as the reader left it, if someone has changed it since."""
        played = self.comparison.better if self.hint else self.comparison.worse
        return played.after.house if played.after.house != self.house_now else None

    @property
    def sentence(self) -> SafeString:
        if self.reason is Reason.MISSED_WIN and not self.hint:
            text = _("The best move would have matched the House, and won at once.")
        elif self.reason is Reason.GAVE_THE_GAME and self.hint:
            text = _("The next best move would have given the game away.")
        elif self.reason is Reason.YOUR_FACES and self.former_house:
            # Naming the rolls would contradict the gold dice on the reader's bar.
            text = _("The best move gave more hope of a quick win, but then the House changed.")
        elif self.reason is Reason.LATER and self.former_house:
            return format_html("{} {}", super().sentence, _("Then the House changed."))
        else:
            return super().sentence
        return format_html("{}", text)

    @property
    def faces_caption(self) -> SafeString | None:
        shot = self.sides[0].shot
        if shot is None:
            return None
        if shot.seat == self.reader:
            text = _("Marked: the rolls that you needed to win.")
        else:
            text = _("Marked: the rolls that {name} needed to win.")
        return format_html(text, name=self._name(shot.seat))

    def _chance(self, outlook: Outlook) -> str:
        return ""  # The coach speaks in words.

    def _after(self, side: Side) -> str:
        return _("After your move") if side.best and self.hint else super()._after(side)

    def _shot_wording(self, shot: Shot) -> str:
        if shot.winning:
            yours = _("{after}, you needed {faces} to win.")
            theirs = _("{after}, {name} needed {faces} to win.")
        else:
            yours = _("{after}, you had no winning roll.")
            theirs = _("{after}, {name} had no winning roll.")
        return yours if shot.seat == self.reader else theirs

    def _edge_wording(self, kind: Kind, moves: int) -> str:
        return {
            Kind.SHORTER_WAY: ngettext(
                "The best move left a quicker way: {better} move, not {worse}.",
                "The best move left a quicker way: {better} moves, not {worse}.",
                moves,
            ),
            Kind.THEIR_LONGER_WAY: ngettext(
                "After the best move, {name} needed {better} move, not {worse}.",
                "After the best move, {name} needed {better} moves, not {worse}.",
                moves,
            ),
            Kind.ROLLS_THAT_LEAD_ON: _("After the best move, more rolls led nearer: {faces}."),
            Kind.ROLLS_FOR_THE_HOUSE: _(
                "After the best move, more rolls could change the House: {faces}."
            ),
            Kind.THEIR_CHANGE: _("The best move was safer if {name} rolled {face} for the House."),
            Kind.YOUR_ROLL: _("After the best move, rolling {face} would have helped more."),
            Kind.THEIR_ROLL: _("The best move did better if {name} rolled {face}."),
            Kind.THE_WAY: _("After the best move, the way to the House was: {way}."),
        }[kind]


def _any_of(faces: Sequence[Face]) -> str:
    *first, last = map(words.face, faces)
    return _("%(first)s or %(last)s") % {"first": ", ".join(first), "last": last} if first else last
