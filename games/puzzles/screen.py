"""A puzzle on the table: before, during and after a try."""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import reasons
from games.drawing import words
from games.puzzles.puzzle import Kind
from games.puzzles.questions import Line, Question, as_text, positions
from games.review import TIE, Entry, review_turn
from games.rules import PASS, Face, RuleSet
from games.solver import Option
from games.study.explanation import Explanation
from games.study.pictures import Picture, picture
from games.study.stored import table_for
from games.table.practice import Practice


class Stage(StrEnum):
    ASKING = "asking"
    SOLVED = "solved"
    WRONG = "wrong"  # and the answer is still hidden
    SHOWN = "shown"  # after a wrong move, or giving up


@dataclass
class Screen:
    question: Question
    stage: Stage
    line: Line
    address: str  # of this very screen
    action: str  # where its moves are posted

    @staticmethod
    def after(question: Question, line: Line, address: str, action: str) -> "Screen":
        """The verdict on a try that has ended, with the answer."""
        stage = Stage.SOLVED if question.is_solved_by(line) else Stage.SHOWN
        return Screen(question, stage, line, address, action)

    @property
    def is_route(self) -> bool:
        return self.question.puzzle.kind is Kind.ROUTE

    @property
    def played(self) -> str:
        return as_text(self.line)

    @property
    def names(self) -> list[str]:
        return [_("Your pyramids"), _("Blue")]

    @cached_property
    def practice(self) -> Practice:
        puzzle, line = self.question.puzzle, self.line
        if self.stage is Stage.ASKING:
            position = positions(puzzle, line)[-1]
            return Practice(position, puzzle.rolls[len(line)], self.names, self.address)
        *earlier, last = line if self.went_wrong or self.solved else self.question.answer
        position = positions(puzzle, tuple(earlier))[-1]
        practice = Practice(position, puzzle.rolls[len(earlier)], self.names, self.address)
        practice.attempt(str(last))
        return practice

    @property
    def solved(self) -> bool:
        return self.stage is Stage.SOLVED

    @cached_property
    def fell_short(self) -> bool:
        """Whether a move that was accepted is not the best. A player's own mistake allows that."""
        if self.is_route or not self.solved:
            return False
        puzzle = self.question.puzzle
        entry = Entry(puzzle.position, 1, puzzle.rolls[0], self.line[0])
        return review_turn(table_for(puzzle.rules), 1, entry).error > TIE

    @property
    def went_wrong(self) -> bool:
        return self.question.right_moves(self.line) < len(self.line)

    @property
    def rolls(self) -> list[tuple[Face, str]]:
        """A route's dice, each "done", "now" or "ahead"."""
        now = len(self.line)
        states = ["done"] * now + ["now"] + ["ahead"] * len(self.question.puzzle.rolls)
        return list(zip(self.question.puzzle.rolls, states, strict=False))

    @property
    def task(self) -> str:
        puzzle, roll = self.question.puzzle, self.practice.roll
        left = len(puzzle.rolls) - len(self.line)
        if not self.is_route:
            text = _("Find the best move.")
        elif self.line:
            text = ngettext("Right! %(count)s move to go.", "Right! %(count)s moves to go.", left)
        else:
            text = ngettext(
                "Match the House in exactly %(count)s move.",
                "Match the House in exactly %(count)s moves.",
                left,
            )
        sentences = [text % {"count": left}]
        if PASS in self.practice.position.moves(roll):
            sentences.append(words.why_the_house(roll))
        elif not self.is_route:
            sentences.append(words.instruction(roll))
        if puzzle.rules is RuleSet.PUBLISHER:
            sentences.append(_("The publisher’s rules apply."))
        return " ".join(sentences)

    @property
    def verdict(self) -> str:
        if self.solved:
            return _("Good enough") if self.fell_short else _("Solved!")
        return _("Not quite") if self.went_wrong else _("The answer")

    @cached_property
    def explanation(self) -> Explanation | None:
        """Why the answer to a `best` puzzle beats the move tried, or else the next best."""
        if self.is_route or self.stage not in (Stage.SOLVED, Stage.SHOWN):
            return None
        puzzle, (answer,) = self.question.puzzle, self.question.answer
        table, start = table_for(puzzle.rules), puzzle.position
        if self.went_wrong or self.fell_short:
            return Explanation(reasons.compare(table, start, self.line[0], answer), self.names, 1)
        if self.solved and start.after(self.line[0]) != start.after(answer):
            return None  # Another move is just as good.
        comparison = reasons.explain_best(table, start, puzzle.rolls[0])
        return Explanation(comparison, self.names, 1, hint=True) if comparison else None

    @property
    def fault(self) -> str:
        """What is wrong with a move, in words that do not give the answer away."""
        if self.fell_short:
            return _("It counts, but another move is slightly better.")
        if not self.went_wrong:
            return ""
        if self.is_route:
            return self._route_fault()
        if self.stage is not Stage.WRONG:
            return ""  # The explanation says more.
        if self.practice.position.winners:
            return _("That makes the House match Blue’s row, so Blue wins.")
        return _("Another move gives you a better chance to win.")

    def _route_fault(self) -> str:
        """It is certain, as only one line works."""
        puzzle, wrong = self.question.puzzle, self.question.right_moves(self.line) + 1
        if wrong == len(puzzle.rolls):
            return _("That does not match the House, and no roll is left.")
        if positions(puzzle, self.line)[wrong].winners:
            return _("That matches too early: the last roll must make the match.")
        left = words.listed(map(words.face, puzzle.rolls[wrong:]))
        return _("After that move, you cannot finish with %(rolls)s.") % {"rolls": left}

    @property
    def route(self) -> list[tuple[Face, Picture]]:
        """The answer, step by step, once it may be shown."""
        if not (self.is_route and self.stage is Stage.SHOWN):
            return []
        puzzle, answer = self.question.puzzle, self.question.answer
        steps = zip(puzzle.rolls, positions(puzzle, answer), answer, strict=False)
        return [(roll, picture(before, Option(move, (1.0,)))) for roll, before, move in steps]
