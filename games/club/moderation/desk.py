from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from games.club.moderation import acts  # noqa: F401 (gives the log its labels)
from games.club.moderation.reports import visible_to
from games.registry import desk

desk.register(
    desk.Section(
        name="reports",
        title=_("Reports"),
        summary=_("What players have complained of."),
        url=reverse_lazy("desk-reports"),
        order=10,
        count=lambda user: visible_to(user).filter(handled=False).count(),
    )
)
desk.register(
    desk.Section(
        name="players",
        title=_("Find a player"),
        summary=_("Warn, mute, rename or suspend someone, or undo that."),
        url=reverse_lazy("desk-players"),
        order=15,
    )
)
desk.register(
    desk.Section(
        name="games",
        title=_("Find a game"),
        summary=_("End a stuck game, or void a rated result."),
        url=reverse_lazy("desk-games"),
        order=20,
    )
)
