from django.utils.translation import gettext_lazy as _

from games.club.invitations import KEPT_AFTER_END
from games.registry.privacy import explain

explain(
    "acts_of_staff invitation",
    _("Invitations, and what staff do"),
    _(
        "Staff see which invitation you came by, and their note on it. It is deleted "
        "%(invitation)s after it stops working. What staff do is logged for good, with who did it "
        "and why. Deleting your account takes your name and the reasons out of the entries about "
        "you."
    ),
    invitation=KEPT_AFTER_END,
)
