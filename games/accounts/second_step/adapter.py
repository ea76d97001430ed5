from urllib.parse import urlsplit

import segno
from allauth.core import context
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.contrib.auth.models import User
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.web import links, site


class SecondStepAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That code is wrong, or has been used. Try the next one."),
    }

    def get_totp_label(self, user: User) -> str:
        return user.username

    def get_totp_issuer(self) -> str:
        return self.get_public_key_credential_rp_entity()["name"]

    def build_totp_svg(self, url: str) -> str:
        return str(segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass="qr-code"))

    def generate_authenticator_name(self, user: User, type: Authenticator.Type) -> str:
        return gettext("Passkey")

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        """allauth uses the Host header, which a proxy may not pass on."""
        host = urlsplit(links.visited_origin(context.request)).hostname or ""
        return {"id": host, "name": site.current().name}
