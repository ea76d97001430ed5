"""The lesson and the rules."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models.game import PUBLIC_ID
from games.table import toolbar
from games.table.lesson import STEPS
from games.table.lesson_game import LessonGame
from games.table.practice import Practice
from games.web.http import HtmxRequest


@require_safe
def lesson(request: HtmxRequest, number: int = 1) -> HttpResponse:
    """A step or, given `?move=`, how that move turns out. The last step is a game.

    `?game=` is the invitation that the learner came from, and is led back to.
    """
    total, came_from = len(STEPS) + 1, request.GET.get("game", "")
    if not 1 <= number <= total:
        raise Http404
    fields = {"game": came_from} if PUBLIC_ID.fullmatch(came_from) else {}
    address = reverse("lesson", args=[number])
    practice: Practice
    if number < total:
        step, template = STEPS[number - 1], "table/learn/_step.html"
        practice = Practice(step.position, step.roll, [_("Your pyramids")], address, fields)
    else:
        step, template = None, "table/learn/_game.html"
        practice = LessonGame(address, fields, request.GET.get("played", "").split(","))
    practice.attempt(request.GET.get("move"))
    context = {
        "came_from": fields.get("game"),
        "template": template,
        "in_steps": True,
        "tells_turns": step is None,
        "step": step,
        "practice": practice,
        "number": number,
        "total": total,
    }
    if request.htmx:
        return render(request, template, context)
    game_url = reverse("game", args=[came_from]) if fields else ""
    context["toolbar"] = toolbar.for_practice(request, practice.start_url, game_url)
    return render(request, "table/learn/lesson.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "table/learn/rules.html")
