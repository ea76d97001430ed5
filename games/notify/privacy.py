from django.utils.translation import gettext_lazy as _

from games.notify.jobs import DELIVERY_KEPT
from games.registry.privacy import explain

explain(
    "mail devices deliveries",
    _("Mail and notifications"),
    _(
        "The address for your game mail, and each device that gets notifications, are kept until "
        "you remove them. Mail goes through the site’s mail server, and notifications, encrypted, "
        "through your browser’s push service. A record of each is kept for %(delivery)s. If a mail "
        "fails, the site’s owners see its address and its subject, but not its text."
    ),
    delivery=DELIVERY_KEPT,
)
