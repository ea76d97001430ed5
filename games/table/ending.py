"""The end card: the result, one sentence about the game, the score and one main button."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.table import slots
from games.table.parts import Blank, part
from games.table.scene import Scene
from games.table.slots import Place
from games.web import links
from games.web.identity import visitor


def card(
    request: HttpRequest, scene: Scene, prompt: dict[str, Blank], tell_of_recovery: bool
) -> SafeString:
    return part(
        "table/_end.html",
        ends_match=scene.ends_match,
        final_score=Blank(scene.final_score),
        additions=Blank(slots.draw(Place.END, request, scene)),
        buttons=Blank(_buttons(request, scene)),
        tell_of_recovery=tell_of_recovery,
        **prompt,
    )


def _buttons(request: HttpRequest, scene: Scene) -> SafeString:
    game, waiting = scene.game, visitor(request).games_waiting
    if scene.between_games:
        context = {"scene": scene, "game": game, "url": scene.url}
        return render_to_string("matches/_onward.html", context)
    onward, again, more = (
        slots.draw(place, request, scene) for place in (Place.NEXT, Place.AGAIN, Place.MORE)
    )
    # With a choice of ways on, playing again becomes one of the small buttons.
    main, others = (onward, again + more) if onward else (again, more)
    return part(
        "table/_end_buttons.html",
        score=Blank(slots.draw(Place.SCORE, request, scene)),
        has_main=bool(main),
        main=Blank(main),
        has_others=bool(others),
        others=Blank(others),
        has_moves=game.turn > 0,
        in_match=game.match_id is not None,
        match_url=Blank(scene.contest.url),
        url=Blank(scene.url),
        origin=Blank(links.origin(request)),
        waiting=0 if waiting and scene.sequel.on_offer else waiting,
    )
