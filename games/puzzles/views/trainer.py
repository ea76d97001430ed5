"""The trainer, and a link to any one puzzle."""

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.drawing import words
from games.puzzles import daily, local_time, questions, rating, trainer
from games.puzzles.forms import TrainerForm
from games.puzzles.questions import Question, as_text
from games.puzzles.screen import Screen, Stage
from games.puzzles.trainer import Focus
from games.puzzles.views import daily as daily_views
from games.puzzles.views.answering import answering_player, read_try, show
from games.reasons import Reason
from games.study.views.waiting import needs_the_solver
from games.web.forms import cleaned_or_refused
from games.web.http import HtmxRequest
from games.web.identity import visitor


@require_safe
@needs_the_solver
def next_puzzle(request: HtmxRequest) -> HttpResponse:
    player, focus = visitor(request).player, _focus(TrainerForm(request.GET))
    standing = rating.rating_of(player)
    proven = trainer.next_puzzle(player, standing, focus)
    here, action = reverse("puzzles") + focus.query, _address(proven.puzzle.id, focus)
    screen = Screen(Question.of(proven), Stage.ASKING, (), here, action)
    return show(request, "trainer", screen, title=_title(focus), rating=standing.value)


@require_http_methods(["GET", "HEAD", "POST"])
@needs_the_solver
def one_puzzle(request: HtmxRequest, puzzle_id: str) -> HttpResponse:
    form = TrainerForm(request.GET)
    proven, focus = questions.find(puzzle_id), _focus(form)
    if day := daily.day_of(proven, local_time.now_for(request).date()):
        return daily_views.play(request, day)
    question, action = Question.of(proven), _address(puzzle_id, focus)
    tried = read_try(request, question)
    # The address says so too, since with no script the verdict comes after a redirect.
    again = form.cleaned_data["again"]
    if request.method == "POST" and tried.ended:
        again = not rating.record(answering_player(request), proven, tried.line)
    player = visitor(request).player
    first, standing = rating.first_try(player, puzzle_id), rating.rating_of(player)
    address = tried.added_to(action)
    if not tried.ended:
        screen = Screen(question, Stage.ASKING, tried.line, address, action)
    elif first:
        screen = Screen.after(question, tried.line, address + "&again=on" * again, action)
    else:  # They were sent the address of someone else's result.
        screen = Screen(question, Stage.ASKING, (), action, action)
    is_latest = first and first.number == standing.tries and first.moves == as_text(tried.line)
    return show(
        request,
        "trainer",
        screen,
        title=_title(focus),
        rating=standing.value,
        first_try=first,
        counted=is_latest and not again,
        focus=focus,
    )


def _focus(form: TrainerForm) -> Focus:
    fields = cleaned_or_refused(form)
    return Focus(fields["kind"], fields["face"], fields["mistake"], fields["rules"]).checked()


def _address(puzzle_id: str, focus: Focus) -> str:
    return reverse("puzzle", args=[puzzle_id]) + focus.query


def _title(focus: Focus) -> str:
    if focus.face:
        return _("Training: %(face)s") % {"face": words.face(focus.face)}
    if focus.mistake is None:
        return _("Trainer")
    return {
        Reason.MISSED_WIN: _("Seeing a win"),
        Reason.GAVE_THE_GAME: _("Moving the House"),
        Reason.THEIR_FACES: _("Defending"),
        Reason.YOUR_FACES: _("Preparing a win"),
        Reason.LATER: _("Looking ahead"),
    }[focus.mistake]
