"""Six steps, each won in one move: one for each action, and one for the House.

The game that follows them is in lesson_game.py.
"""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.rules import Face, Position, RuleSet, Trio

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Step(NamedTuple):
    roll: Face
    own: str
    house: str
    task: "StrOrPromise"
    hint: "StrOrPromise"
    moral: "StrOrPromise"

    @property
    def position(self) -> Position:
        return Position(RuleSet.BASIC, Trio.parse(self.house), (Trio.parse(self.own),), to_move=1)


STEPS = (
    Step(
        Face.TIP,
        "LMS",
        "L> M> S>",
        _("Make your red pyramids look like the ones in the House. Tap your stack."),
        _("Your pyramids must point the same way as the House’s. Try the other side."),
        _("That is how you win: your pyramids look just like the ones in the House."),
    ),
    Step(
        Face.HOP,
        "LMS",
        "L MS",
        _("A standing pyramid jumps, and carries whatever is on top of it."),
        _("Pick up the medium pyramid. The small one rides along."),
        _("A pyramid can hop onto another one, too."),
    ),
    Step(
        Face.SWAP,
        "S M L",
        "L M S",
        _("Two pyramids trade places. Which two?"),
        _("The middle pyramid is already right."),
        _("Pyramids inside a stack can swap as well."),
    ),
    Step(
        Face.AIM,
        "<L S M",
        "<L S M>",
        _("A pyramid that is not in a stack turns left, right or up."),
        _("Look at which way the medium pyramid in the House points."),
        _("Aim can also stand a fallen pyramid up."),
    ),
    Step(
        Face.DIG,
        "<L MS",
        "LMS",
        _("A fallen pyramid digs a tunnel, and comes up standing."),
        _("It can come up underneath other pyramids."),
        _("It can come up anywhere: alone, or at the bottom of a stack."),
    ),
    Step(
        Face.DIG,
        "S M L",
        "S M <L",
        _("You have no fallen pyramid to dig with. So you may dig in the House!"),
        _("Make the House look like your pyramids: stand its large one up where it is."),
        _("One side of the die is left: Wild lets you choose any action. Now for a short game!"),
    ),
)
