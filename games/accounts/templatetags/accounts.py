from urllib.parse import quote

from django import template
from django.http import HttpRequest
from django.urls import reverse

from games.accounts import logins
from games.accounts.second_step import passkey_address
from games.web import links

register = template.Library()

register.filter("device", logins.device)
register.filter(passkey_address.passkeys_work)
register.filter(passkey_address.same_page_at_localhost)
register.filter("own_address", links.visited_origin)


@register.filter
def page_to_come_back_to(request: HttpRequest) -> str:
    """This page, unless it answers a form, which cannot be opened again, or is an account page."""
    if request.method == "POST" or request.path_info.startswith("/accounts/"):
        return ""
    return request.get_full_path()


@register.filter
def login_url(request: HttpRequest) -> str:
    way_back = page_to_come_back_to(request)
    return reverse("account_login") + (f"?next={quote(way_back)}" if way_back else "")
