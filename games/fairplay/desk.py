from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from games.fairplay.models import BestMoveRate
from games.registry import desk

LOOKED_AT = desk.Act("best-moves-seen", _("Looked at a rate of best moves"), confidential=True)


def listed_for(user: User) -> QuerySet[BestMoveRate]:
    return BestMoveRate.objects.filter(desk.may_know(user, "player"), beyond_belief=True)


desk.register(
    desk.Section(
        name="best-moves",
        title=_("Beyond belief"),
        summary=_("Accounts that find the best move more often than people do."),
        url=reverse_lazy("desk-best-moves"),
        order=30,
        count=lambda user: listed_for(user).filter(seen_by_staff=False).count(),
    )
)
