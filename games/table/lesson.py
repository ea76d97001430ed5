"""Six puzzles, each won in one move: one for each action, and one for the House."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.rules import Face, Position, RuleSet, Trio

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Puzzle(NamedTuple):
    roll: Face
    own: str
    house: str
    task: "StrOrPromise"
    hint: "StrOrPromise"
    moral: "StrOrPromise"

    @property
    def position(self) -> Position:
        return Position(RuleSet.BASIC, Trio.parse(self.house), (Trio.parse(self.own),), to_move=1)


PUZZLES = (
    Puzzle(
        Face.TIP,
        "LMS",
        "L> M> S>",
        _("Make your pieces look like the House. Tip your stack over."),
        _("A mirror image is no match. Try the other way."),
        _("That is how you win: your row and the House are the same."),
    ),
    Puzzle(
        Face.HOP,
        "LMS",
        "L MS",
        _("A standing piece jumps, and carries all that is on top of it."),
        _("Pick up the medium piece. The small one rides along."),
        _("A piece can hop onto another one, too."),
    ),
    Puzzle(
        Face.SWAP,
        "S M L",
        "L M S",
        _("Two pieces trade places. Which two?"),
        _("The middle piece is already right."),
        _("Pieces inside a stack can swap as well."),
    ),
    Puzzle(
        Face.AIM,
        "<L S M",
        "<L S M>",
        _("A piece that is not in a stack turns: left, right or up."),
        _("Look at which way the House’s medium piece points."),
        _("Aim can also stand a lying piece up."),
    ),
    Puzzle(
        Face.DIG,
        "<L MS",
        "LMS",
        _("A lying piece tunnels, and comes up standing."),
        _("It can come up underneath other pieces."),
        _("It can come up anywhere: alone, or at the bottom of a stack."),
    ),
    Puzzle(
        Face.DIG,
        "S M L",
        "S M <L",
        _("None of your pieces can dig. So you may dig in the House!"),
        _("Make the House look like your row: stand its large piece up in place."),
        _("One side of the die is left: Wild lets you choose any action. Now you know it all."),
    ),
)
