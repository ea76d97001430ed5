"""What the table says of a game that a backup brought back."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from games.play import restored
from games.table import slots
from games.table.scene import Scene
from games.web import site


@slots.fills(slots.Place.NOTE)
def why_it_is_not_rated(request: HttpRequest, scene: Scene) -> str:
    restored_at = site.current().restored_at
    if restored_at and restored.dice_may_be_known(scene.game, restored_at):
        return render_to_string("club/_restored_note.html")
    return ""
