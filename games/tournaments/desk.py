from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from games.registry import desk

RENAMED = desk.Act("tournament-renamed", _("Tournament renamed"))
NAME_GIVEN_BACK = desk.Act("tournament-name-given-back", _("Tournament’s name given back"))
UNLISTED = desk.Act("tournament-unlisted", _("Tournament taken off the list"))
RELISTED = desk.Act("tournament-relisted", _("Tournament put back on the list"))
ENDED = desk.Act("tournament-ended", _("Tournament ended by staff"))
REOPENED = desk.Act("tournament-reopened", _("Tournament opened again"))

desk.register(
    desk.Section(
        name="tournaments",
        title=_("Find a tournament"),
        summary=_("Rename it, take it off the list, or end it."),
        url=reverse_lazy("desk-tournaments"),
        order=25,
    )
)
