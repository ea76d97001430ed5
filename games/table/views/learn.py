"""The lesson and the rules."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models.game import PUBLIC_ID
from games.table import toolbar
from games.table.lesson import STEPS
from games.table.practice import Practice
from games.web.http import HtmxRequest


@require_safe
def lesson(request: HtmxRequest, number: int = 1) -> HttpResponse:
    """A step or, given `?move=`, how that move turns out. Nothing is stored.

    `?game=` is the invitation that the learner came from, and is led back to.
    """
    if not 1 <= number <= len(STEPS):
        raise Http404
    step, came_from = STEPS[number - 1], request.GET.get("game", "")
    fields = {"game": came_from} if PUBLIC_ID.fullmatch(came_from) else {}
    address = reverse("lesson", args=[number])
    practice = Practice(step.position, step.roll, [_("Your pyramids")], address, fields)
    practice.attempt(request.GET.get("move"))
    context = {
        "came_from": fields.get("game"),
        "step": step,
        "practice": practice,
        "number": number,
        "total": len(STEPS),
    }
    if request.htmx:
        return render(request, "table/learn/_step.html", context)
    game_url = reverse("game", args=[came_from]) if fields else ""
    context["toolbar"] = toolbar.for_practice(request, practice.start_url, game_url)
    return render(request, "table/learn/lesson.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "table/learn/rules.html")
