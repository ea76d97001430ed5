"""What the three ways of playing a puzzle share: reading a try, and showing the table."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.models import Player
from games.puzzles.questions import Line, Question, as_text
from games.puzzles.screen import Screen
from games.refusals import MoveUnreadable
from games.study import in_play
from games.study.stored import StillSolving
from games.table import toolbar
from games.web.http import is_htmx
from games.web.identity import visitor

View = Callable[..., HttpResponse]


class Try(NamedTuple):
    line: Line
    ended: bool  # solved, wrong or given up

    def added_to(self, address: str) -> str:
        """The address at which this try is shown."""
        fields = {"played": as_text(self.line)} if self.line else {}
        if self.ended and not self.line:
            fields["give_up"] = "on"
        return (
            f"{address}{'&' if '?' in address else '?'}{urlencode(fields)}" if fields else address
        )


def read_try(request: HttpRequest, question: Question) -> Try:
    """From `played` (the moves so far, with commas between) and a new `move`, or `give_up`."""
    posted = request.method == "POST"
    fields: QueryDict = request.POST if posted else request.GET
    if posted or fields.get("give_up") or fields.get("played"):  # A question alone tells nothing.
        puzzle = question.puzzle
        in_play.check(visitor(request).player, puzzle.position, rolls=puzzle.rolls)
    if fields.get("give_up"):
        return Try((), ended=True)
    texts = [text for text in fields.get("played", "").split(",") if text]
    if posted and not fields.get("move"):
        raise MoveUnreadable
    line = question.read(texts + fields.getlist("move") if posted else texts)
    return Try(line, ended=not question.goes_on_after(line))


def answering_player(request: HttpRequest) -> Player:
    """A newcomer becomes a guest with their first answer, and not by looking."""
    browser = visitor(request)
    return browser.player or browser.named(_("Guest"), same_if_repeated=True)


def show(request: HttpRequest, mode: str, screen: Screen, **context: object) -> HttpResponse:
    """The table alone for htmx. Otherwise the page, or after a POST the way to it."""
    context |= {"screen": screen, "practice": screen.practice}
    if is_htmx(request):
        return render(request, f"puzzles/_{mode}.html", context)
    if request.method == "POST":
        return redirect(screen.address)
    bar = toolbar.for_practice(request, screen.address, "/puzzles/archive/", _("Puzzles"))
    page = {"toolbar": bar, "table": f"puzzles/_{mode}.html"}
    return render(request, "puzzles/page.html", context | page)


def waits_for_the_solver(view: View) -> View:
    """While the solver's table is being built, a page says so and reloads itself."""

    @wraps(view)
    def patient_view(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except StillSolving as wait:
            if request.method == "POST" or is_htmx(request):
                raise
            response = render(request, "study/solving.html", {"wait": wait})
            response["Refresh"] = wait.headers["Retry-After"]
            return response

    return patient_view
