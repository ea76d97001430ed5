from django.utils.translation import gettext_lazy as _

from games.registry.privacy import explain
from games.web.identity import COOKIE_AGE
from games.web.repeats import receipts

explain(
    "api_tokens",
    _("Cookies, and requests to the site"),
    _(
        "Cookies remember who you are, your language, your time zone and a few choices, for up to "
        "%(cookies)s, and protect forms. To limit abuse, requests are counted by a keyed hash of "
        "your network address, until that limit starts afresh. The answer to a form is kept, "
        "encrypted, for %(receipt)s, so that a double tap acts once. Of an API token, only its "
        "name, its date and a hash are kept, until you revoke it. The site keeps no log of visits, "
        "but a web server in front of it may."
    ),
    cookies=COOKIE_AGE,
    receipt=receipts.KEPT,
)
