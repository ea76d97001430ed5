from django.utils.translation import gettext_lazy as _

from games.claims.jobs import ENDED_KEPT, UNUSED_KEPT
from games.registry.privacy import explain

explain(
    "claims claims_answered",
    _("Being let back in by a friend"),
    _(
        "A request is stored with its times, the kind of browser that asked, and who answered. "
        "The people at that table see it. With no yes, it is deleted after %(unused)s. After a "
        "yes, it is kept while that browser can play, and for %(ended)s more."
    ),
    unused=UNUSED_KEPT,
    ended=ENDED_KEPT,
)
