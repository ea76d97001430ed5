"""The tray under the board: the moves on offer, the wait, the invitation or the end card."""

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.models import Ended
from games.table import captions, slots
from games.table.parts import Blank, part
from games.table.scene import Scene
from games.table.slots import Place
from games.web import links, site
from games.web.identity import visitor


def tray(request: HttpRequest, scene: Scene, headline: str, tell_of_recovery: bool) -> SafeString:
    context = {"scene": scene, "game": scene.game, "url": scene.url}
    if scene.inviting:
        return render_to_string("table/_invitation.html", context | {"headline": headline}, request)
    prompt = {"headline": captions.marked_up(scene, headline), "detail": captions.detail(scene)}
    if not scene.live:
        return render_to_string("table/_replay.html", context | prompt)
    common = {name: Blank(text) for name, text in prompt.items()} | {"url": Blank(scene.url)}
    if scene.game.finished:
        return _end_card(request, scene, common, tell_of_recovery)
    common["foot"] = Blank(slots.draw(Place.TRAY, request, scene))
    return (_your_turn if scene.your_turn else _their_turn)(request, scene, common)


def _your_turn(request: HttpRequest, scene: Scene, common: dict[str, Blank]) -> SafeString:
    return part(
        "table/_your_turn.html",
        roll=scene.roll,
        csrf_token=Blank(get_token(request)),
        turn=Blank(scene.turn),
        buttons=Blank(scene.offer.buttons if scene.offer else ""),
        has_hint=scene.has_hint,
        **common,
    )


def _their_turn(request: HttpRequest, scene: Scene, common: dict[str, Blank]) -> SafeString:
    return part(
        "table/_their_turn.html",
        seated=scene.may_resign,
        stranger=scene.for_a_stranger,
        hurried=scene.hurried,
        offer_notices=scene.has_company and site.current().sends_notices,
        waiting=visitor(request).games_waiting,
        **common,
    )


def _end_card(
    request: HttpRequest, scene: Scene, common: dict[str, Blank], tell_of_recovery: bool
) -> SafeString:
    return part(
        "table/_end.html",
        ends_match=scene.ends_match,
        final_score=Blank(scene.final_score),
        winning_roll=scene.winning_roll,
        seated=scene.you is not None,
        has_figures=scene.game.turn > 0 and scene.game.ended != Ended.STOPPED,
        additions=Blank(slots.draw(Place.END, request, scene)),
        buttons=Blank(_end_buttons(request, scene)),
        tell_of_recovery=tell_of_recovery,
        **common,
    )


def _end_buttons(request: HttpRequest, scene: Scene) -> SafeString:
    game, waiting = scene.game, visitor(request).games_waiting
    if scene.between_games:
        context = {"scene": scene, "game": game, "url": scene.url}
        return render_to_string("matches/_onward.html", context)
    return part(
        "table/_end_buttons.html",
        score=Blank(slots.draw(Place.SCORE, request, scene)),
        next=Blank(slots.draw(Place.NEXT, request, scene)),
        again=Blank(slots.draw(Place.AGAIN, request, scene)),
        has_moves=game.turn > 0,
        in_match=game.match_id is not None,
        match_url=Blank(scene.contest.url),
        url=Blank(scene.url),
        origin=Blank(links.origin(request)),
        waiting=0 if waiting and scene.sequel.on_offer else waiting,
    )
