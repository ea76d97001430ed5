"""Sections that other features add to a profile. Each registers in its `profile_section.py`."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.models import Player

# Takes the player, and whether the reader is that player. None leaves the section out.
Figures = Callable[[Player, bool], Mapping[str, Any] | None]


class Section(NamedTuple):
    order: int
    template: str
    figures: Figures


SECTIONS: dict[str, Section] = {}


def register(template: str, *, order: int) -> Callable[[Figures], Figures]:
    """Decorate the function that gives a template its context. The lowest `order` comes first."""

    def add(figures: Figures) -> Figures:
        if template in SECTIONS:
            raise ValueError(f"{template} is already a section of the profile.")
        SECTIONS[template] = Section(order, template, figures)
        return figures

    return add


def rendered(request: HttpRequest, player: Player, own: bool) -> Iterator[SafeString]:
    for section in sorted(SECTIONS.values()):
        if (figures := section.figures(player, own)) is not None:
            context = {"profile": player, "own": own, **figures}
            yield render_to_string(section.template, context, request)
