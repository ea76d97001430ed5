"""What the three ways of playing a puzzle share: reading a try, and showing the table."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Player
from games.puzzles.forms import TryForm
from games.puzzles.questions import Line, Question, as_text
from games.puzzles.screen import Screen
from games.refusals import MoveUnreadable
from games.study import in_play
from games.table import toolbar
from games.web.forms import cleaned_or_refused
from games.web.http import HtmxRequest
from games.web.identity import visitor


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


def read_try(request: HtmxRequest, question: Question) -> Try:
    posted = request.method == "POST"
    fields = cleaned_or_refused(TryForm(request.POST if posted else request.GET))
    if posted or fields["give_up"] or fields["played"]:  # Only a verdict could help in a game.
        puzzle = question.puzzle
        in_play.check(visitor(request).player, puzzle.position, rolls=puzzle.rolls)
    if fields["give_up"]:
        return Try((), ended=True)
    if posted and not any(fields["move"] or ()):
        raise MoveUnreadable
    line = question.read(fields["played"] + (fields["move"] if posted else []))
    return Try(line, ended=not question.goes_on_after(line))


def answering_player(request: HtmxRequest) -> Player:
    """A newcomer becomes a guest with their first answer, and not by looking."""
    browser = visitor(request)
    return browser.player or browser.named(_("Guest"), same_if_repeated=True)


def show(request: HtmxRequest, mode: str, screen: Screen, **context: object) -> HttpResponse:
    """The table alone for htmx. Otherwise the page, or after a POST the way to it."""
    context |= {"screen": screen, "practice": screen.practice}
    if request.htmx:
        return render(request, f"puzzles/_{mode}.html", context)
    if request.method == "POST":
        return redirect(screen.address)
    bar = toolbar.for_practice(request, screen.address, reverse("puzzle-archive"), _("Puzzles"))
    page = {"toolbar": bar, "table": f"puzzles/_{mode}.html"}
    return render(request, "puzzles/page.html", context | page)
