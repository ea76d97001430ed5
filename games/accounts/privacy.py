from datetime import timedelta

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.accounts import device_codes
from games.accounts.renaming import OLD_NAME_HELD
from games.registry.privacy import explain

explain(
    "account",
    _("Your account"),
    _(
        "An account has a username, a hash of its password, the times at which it was made and "
        "last logged in, and an e-mail address if you gave one. They are kept until you delete it. "
        "Other players never see the address; the site’s owners can. A login lasts %(login)s."
    ),
    login=timedelta(seconds=settings.SESSION_COOKIE_AGE),
)
explain(
    "logins second_step former_usernames",
    _("Logins and former usernames"),
    _(
        "Each login is kept until it ends, with its time and the browser’s description of itself, "
        "but no network address. The keys of your second step are kept until you remove them. A "
        "former username leads to your profile until you delete your account or someone else takes "
        "it, which they cannot for %(held)s."
    ),
    held=OLD_NAME_HELD,
)
explain(
    "device_code",
    _("A code for another device"),
    _("Only a hash of the code is kept. It works once, for %(lasts)s, and is then deleted."),
    lasts=device_codes.LASTS,
)
