from django.utils.translation import gettext_lazy as _

from games.fairplay.models import BestMoveRate
from games.registry import desk

LOOKED_AT = desk.Act("best-moves-seen", _("Looked at a rate of best moves"))

desk.register(
    desk.Section(
        name="best-moves",
        title=_("Beyond belief"),
        summary=_("Accounts that find the best move more often than people do."),
        url="/desk/best-moves/",
        order=30,
        count=lambda: BestMoveRate.objects.filter(beyond_belief=True, seen_by_staff=False).count(),
    )
)
