"""What stands on the review's table: the summary, a turn as it was played, or a try at one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from urllib.parse import urlencode

from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import reasons
from games.refusals import MoveIllegal
from games.review import MISTAKE, SWING, TIE, Entry, Turn, review_turn
from games.rules import PASS, Face, Move, Position
from games.solver import Option, chances
from games.study import analysis, faces
from games.study.explanation import Explanation
from games.study.grades import Grade, grade
from games.study.pictures import Picture, picture
from games.study.review_page import Link, ReviewPage
from games.table import board, log
from games.table.captions import with_name_boxed
from games.table.practice import Practice


class Step(ABC):
    template: str

    def __init__(self, page: ReviewPage, number: int) -> None:
        self.page, self.number = page, number

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @property
    @abstractmethod
    def address(self) -> str: ...

    @property
    @abstractmethod
    def rows(self) -> list[board.Row]: ...

    @property
    def turns_played(self) -> int:
        return self.number

    @property
    def stage(self) -> str:
        """A class for the table."""
        return ""

    @property
    def unanswered(self) -> bool:
        """Whether a better move is still to be found here."""
        return False

    @property
    def back(self) -> Link | None:
        return self.page.link_to(self.number - 1)

    @property
    def on(self) -> Link | None:
        return self.page.link_to(self.turns_played + 1)

    @property
    def end(self) -> Link | None:
        return self.page.link_to(self.page.game.turn) if self.on else None

    @property
    def next_mistake_url(self) -> str:
        page, turn = self.page, self.page.mistake_after(self.number)
        if turn is None:
            return ""
        asked = turn in page.exercises
        return page.try_url(turn.number) if asked else f"{page.url}?turn={turn.number}"

    def _rows(
        self, near: int, news: dict[str, board.News], bars: Sequence[board.Bar] | None = None
    ) -> list[board.Row]:
        if bars is None:
            bars = faces.bars(self.position, chances(self.page.table, self.position))
        rows = board.rows(self.position, self.page.names, near, news, bars)
        return [row._replace(yours=row.key == str(self.page.you)) for row in rows]


class Summary(Step):
    """The figures of the whole page, beside the table before its first turn."""

    template = "study/review/_summary.html"

    def __init__(self, page: ReviewPage) -> None:
        super().__init__(page, page.first - 1)

    @property
    def position(self) -> Position:
        return self.page.review.turns[0].entry.position

    @property
    def address(self) -> str:
        return self.page.summary_url

    @property
    def rows(self) -> list[board.Row]:
        return self._rows(self.page.near, {})


class _AtTurn(Step):
    """The table after `move`, which need not be the one that was played."""

    move: Move | None

    def __init__(self, page: ReviewPage, number: int) -> None:
        super().__init__(page, number)
        self.turn = page.turn(number)
        self.before, self.seat, self.roll, self.played = self.turn.entry
        self.name, self.yours = page.names[self.seat - 1], self.seat == page.you
        self.try_url = page.try_url(number)
        self.answer_url = f"{page.url}?turn={number}&show=best"
        self.analysis_url = analysis.address(self.before, self.roll)

    @cached_property
    def entry(self) -> log.Entry:
        stored = copy(self.page.stored(self.number))
        if self.move:
            stored.notation = str(self.move)
        return log.entry(self.page.game, stored, self.name)

    @property
    def log_item(self) -> SafeString:
        """table.js animates a step from this."""
        return SafeString(self.entry.item(new=False))

    @property
    def place(self) -> tuple[int, int] | None:
        """Which of the studied mistakes this is, and how many there are."""
        exercises = self.page.exercises
        return (exercises.index(self.turn) + 1, len(exercises)) if self.turn in exercises else None

    def _rows_after_the_move(self, near: int) -> list[board.Row]:
        entry = self.entry
        news = {str(self.seat): board.News(entry.faces, skipped=self.move == PASS)}
        if entry.row:
            by = entry.name if entry.row == board.HOUSE and self.move == self.played else ""
            news[entry.row] = news.get(entry.row, board.News())._replace(
                moved=entry.moved, changed_by=by
            )
        # Marking the next player would draw the eye from the one whose turn this was.
        rows = self._rows(near, news)
        return [row._replace(state="") if row.state == "moving" else row for row in rows]

    def _explanation(
        self, better: Move, addresses: tuple[str, str], *, retried: bool = False
    ) -> Explanation | None:
        if self.played is None or self.turn.error <= TIE:
            return None
        page = self.page
        comparison = reasons.compare(page.table, self.before, self.played, better)
        return Explanation(
            comparison, page.names, page.you, retried=retried, addresses=addresses, shown=self.move
        )


class Replayed(_AtTurn):
    """`show` is "best" or "played": the move that stands on the table, with the answer revealed."""

    template = "study/review/_turn.html"

    def __init__(self, page: ReviewPage, number: int, show: str = "") -> None:
        super().__init__(page, number)
        self.grade = grade(self.turn)
        self.show = show if self.turn.error > TIE else ""
        self.move = self.turn.best if self.show == "best" else self.played

    @cached_property
    def position(self) -> Position:
        return self.before.after(self.move) if self.move else self.before.without(self.seat)

    @property
    def address(self) -> str:
        return self._address(self.show)

    @property
    def rows(self) -> list[board.Row]:
        return self._rows_after_the_move(self.page.near)

    @cached_property
    def explanation(self) -> Explanation | None:
        given_freely = self.grade is Grade.MISTAKE and not self.place
        if not (self.turn.best and (self.show or given_freely)):
            return None
        return self._explanation(self.turn.best, (self._address("played"), self.answer_url))

    @property
    def unanswered(self) -> bool:
        return bool(self.place) and not self.show

    @property
    def headline(self) -> str:
        if self.grade is None:
            return self.entry.text
        if self.grade is not Grade.MISTAKE:
            return str(self.grade.label)
        match reasons.reason(self.turn):
            case reasons.Reason.MISSED_WIN:
                yours, theirs = _("You missed a win"), _("%(name)s missed a win")
            case reasons.Reason.GAVE_THE_GAME:
                yours, theirs = _("You gave the game away"), _("%(name)s gave the game away")
            case _:
                yours, theirs = _("You had a better move"), _("%(name)s had a better move")
        return yours if self.yours else with_name_boxed(theirs % {"name": self.name}, [self.name])

    @property
    def chances(self) -> dict[str, float]:
        """The mover's: before the roll, with its best move, and with the move played."""
        turn, i = self.turn, self.seat - 1
        return {"before": turn.before[i], "rolled": turn.rolled[i], "after": turn.after[i]}

    @property
    def rolls(self) -> list[tuple[Face, float | None]]:
        return list(faces.worth_of_rolls(self.page.table, self.before).items())

    @property
    def swing(self) -> bool:
        return abs(self.turn.luck) >= SWING

    def _address(self, show: str) -> str:
        return f"{self.page.url}?turn={self.number}" + (f"&show={show}" if show else "")


class Attempt(_AtTurn):
    """One turn to be played again by touch. The answer is shown only once it has been found."""

    template = "study/review/_attempt.html"

    def __init__(self, page: ReviewPage, number: int) -> None:
        super().__init__(page, number)
        assert self.roll
        self.practice = Practice(self.before, self.roll, page.names, self.try_url)
        self.move = None

    def attempt(self, notation: str) -> None:
        if not notation:
            raise MoveIllegal
        self.practice.attempt(notation)
        self.move = self.practice.tried

    @property
    def position(self) -> Position:
        return self.practice.position

    @property
    def turns_played(self) -> int:
        return self.number if self.move else self.number - 1

    @property
    def address(self) -> str:
        return f"{self.try_url}?{urlencode({'move': self.move})}" if self.move else self.try_url

    @property
    def rows(self) -> list[board.Row]:
        if self.move is None:
            return self._rows(self.seat, {str(self.seat): board.News((self.practice.roll,))}, ())
        return self._rows_after_the_move(self.seat)

    @property
    def in_the_game(self) -> Picture:
        assert self.played
        return picture(self.before, Option(self.played, self.turn.after))

    @cached_property
    def guess(self) -> Turn:
        entry = Entry(self.before, self.seat, self.roll, self.move)
        return review_turn(self.page.table, self.number, entry)

    @property
    def chance(self) -> float:
        return self.guess.after[self.seat - 1]

    @property
    def found(self) -> bool:
        return self.move is not None and self.guess.error <= TIE

    @property
    def stage(self) -> str:
        return "tried" if self.move else "asking"

    @property
    def unanswered(self) -> bool:
        return not self.found

    @property
    def verdict(self) -> str:
        if self.found:
            return _("That is the best move.")
        if self.move == self.played:
            return _("That is what was played. There is a better move.")
        if self.guess.error < MISTAKE:
            return _("Close, but there is a slightly better move.")
        return _("There is a better move. Try another.")

    @cached_property
    def explanation(self) -> Explanation | None:
        if not (self.move and self.found):
            return None
        played = f"{self.page.url}?turn={self.number}&show=played"
        return self._explanation(self.move, (played, self.address), retried=True)
