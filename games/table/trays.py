"""The tray under the board: the moves on offer, the wait, the invitation or the end card."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.table import captions, ending, invitation, slots
from games.table.parts import Blank, part
from games.table.scene import Scene
from games.table.slots import Place
from games.web.identity import visitor


def tray(request: HttpRequest, scene: Scene, headline: str, tell_of_recovery: bool) -> SafeString:
    context = {"scene": scene, "game": scene.game, "url": scene.url}
    if scene.inviting:
        context |= {"headline": headline, **invitation.context(request, scene)}
        return render_to_string("table/_invitation.html", context, request)
    prompt = {"headline": captions.marked_up(scene, headline), "detail": captions.detail(scene)}
    if not scene.live:
        return render_to_string("table/_replay.html", context | prompt)
    common = {name: Blank(text) for name, text in prompt.items()} | {"url": Blank(scene.url)}
    if scene.game.finished:
        return ending.card(request, scene, common, tell_of_recovery)
    common["foot"] = Blank(slots.draw(Place.TRAY, request, scene))
    return (_your_turn if scene.your_turn else _their_turn)(request, scene, common)


def _your_turn(request: HttpRequest, scene: Scene, common: dict[str, Blank]) -> SafeString:
    return part(
        "table/_your_turn.html",
        roll=scene.roll,
        can_win=scene.roll in scene.needs,
        needs=scene.needs if scene.awaits_throw else (),
        csrf_token=Blank(visitor(request).csrf_token),
        turn=Blank(scene.turn),
        buttons=Blank(scene.offer.buttons if scene.offer else ""),
        has_hint=scene.has_hint,
        **common,
    )


def _their_turn(request: HttpRequest, scene: Scene, common: dict[str, Blank]) -> SafeString:
    return part(
        "table/_their_turn.html",
        seated=scene.may_resign,
        just_missed=not scene.you and scene.game.number == 1 and scene.turn < scene.game.players,
        hurried=scene.hurried and scene.game.clock is not None,
        meanwhile=Blank(slots.draw(Place.WAIT, request, scene)),
        **common,
    )
