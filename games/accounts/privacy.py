from datetime import timedelta

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.registry.privacy import explain

explain(
    "account addresses",
    _("Your account"),
    _(
        "An account has a username, a hash of its password, the times at which it was made and "
        "last logged in, and an e-mail address if you gave one. They are kept until you delete it. "
        "Other players never see the address; the site’s owners can. A login lasts %(login)s."
    ),
    login=timedelta(seconds=settings.SESSION_COOKIE_AGE),
)
