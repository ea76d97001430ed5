"""The toolbar over a table, with its sheets: chat, help and the menu."""

from typing import NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.drawing import words
from games.rules import Face, RuleSet, Trio
from games.table import pieces, slots
from games.table.parts import Blank, part
from games.table.scene import Scene
from games.web.identity import visitor


class Example(NamedTuple):
    """What a face of the die does, as pictures of a row before and after."""

    face: Face
    before: str = ""
    after: str = ""

    @property
    def instruction(self) -> str:
        return words.instruction(self.face)


def _example(face: Face, before: str, after: str) -> Example:
    return Example(face, *pieces.thumbnails([Trio.parse(before), Trio.parse(after)]))


EXAMPLES = (
    _example(Face.TIP, "L M S", "L M> S"),
    _example(Face.HOP, "L M S", "LS M"),
    _example(Face.SWAP, "L M S", "S M L"),
    _example(Face.AIM, "<L M S", "L> M S"),
    _example(Face.DIG, "L> M S", "M LS"),
    Example(Face.WILD),
)


def game_menu(scene: Scene) -> SafeString:
    """The part of the menu that changes with the game, and so comes with every table."""
    game = scene.game
    provenance = game.imported and render_to_string("exports/_provenance.html", {"game": game})
    return part(
        "table/_game_menu.html",
        provenance=Blank(provenance or ""),
        url=Blank(scene.url),
        match_url=Blank(scene.contest.url),
        about=scene.about,
        game_id=Blank(game.public_id),
        has_others=not game.imported and bool(game.people - {scene.player and scene.player.pk}),
        logged_out=scene.player is None or scene.player.is_guest,
    )


def open_sheet(request: HttpRequest) -> str:
    """The sheet that the address asks for, if any. See table/_sheet_link.html."""
    sheet = request.GET.get("open", "")
    return sheet if sheet in ("help", "menu") else ""


def for_game(request: HttpRequest, scene: Scene) -> SafeString:
    game = scene.game
    return _toolbar(
        request,
        here=scene.url if scene.live else f"{scene.url}turns/{scene.turn}/",
        url=Blank(scene.url),
        your_turn=scene.your_turn,
        leads_back=not scene.live,
        reloads=scene.reloads,
        open_sheet=open_sheet(request),
        free_wild=game.rules == RuleSet.PUBLISHER,
        lesson_query=Blank(f"?game={game.public_id}"),
        game_menu=Blank(game_menu(scene)),
        more_tools=Blank(slots.draw(slots.Place.TOOLBAR, request, scene)),
        chat=scene.has_chat,
        begun=game.chat_is_open,
        chat_count=game.chat_count,
    )


def for_practice(
    request: HttpRequest, here: str, back_url: str = "", back_label: str = ""
) -> SafeString:
    """`here` is where a change of language returns to. Back leads to a game, unless labelled."""
    return _toolbar(
        request, here, url=Blank(back_url), leads_back=bool(back_url), back_label=back_label
    )


def _toolbar(
    request: HttpRequest, here: str, your_turn: bool = False, **values: object
) -> SafeString:
    return part(
        "table/_toolbar.html",
        here=Blank(here),
        csrf_token=Blank(visitor(request).csrf_token),
        # The count is of other games: the one on the table needs no reminder.
        waiting=max(0, visitor(request).games_waiting - your_turn),
        examples=EXAMPLES,
        **values,
    )
