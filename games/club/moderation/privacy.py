from django.utils.translation import gettext_lazy as _

from games.registry.privacy import explain

explain(
    "from_staff",
    _("Notes from the staff"),
    _(
        "If the staff warn or mute you, change your name or void a result of yours, that is "
        "stored with their reason and any old name. You and the staff can see it. It is kept "
        "until they undo it, or you delete your account."
    ),
)
