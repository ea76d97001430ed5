"""What the coach adds to the table."""

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string

from games.study import coach
from games.table import slots
from games.table.scene import Scene


@slots.fills(slots.Place.TOOLBAR)
def switch(request: HttpRequest, scene: Scene) -> str:
    if not coach.is_offered(scene):
        return ""
    context = {
        "game": scene.game,
        "on": coach.is_on(request, scene),
        "csrf_token": get_token(request),
    }
    return render_to_string("study/coach/_switch.html", context)


@slots.fills(slots.Place.NOTE)
def comment(request: HttpRequest, scene: Scene) -> str:
    if not coach.is_on(request, scene):
        return ""
    said = coach.comment(scene)
    if scene.game.finished and not (said and said.grade):
        return ""
    return render_to_string("study/coach/_comment.html", {"comment": said, "game": scene.game})


@slots.fills(slots.Place.HEAD)
def assets(request: HttpRequest, scene: Scene) -> str:
    return render_to_string("study/coach/_assets.html") if coach.is_on(request, scene) else ""
