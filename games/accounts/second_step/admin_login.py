from typing import Any, NoReturn, cast

from allauth.account.utils import get_next_redirect_url, perform_login
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import logout
from django.http import HttpRequest
from django.urls import reverse


class AdminLoginForm(AdminAuthenticationForm):
    """Hands a right password to allauth. Django's own view would log in with no second step."""

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if self.user_cache:
            self._leave_the_rest_to_allauth(cast(HttpRequest, self.request))
        return cleaned

    def _leave_the_rest_to_allauth(self, request: HttpRequest) -> NoReturn:
        if request.user.is_authenticated:
            logout(request)
        way_back = get_next_redirect_url(request) or reverse("admin:index")
        raise ImmediateHttpResponse(perform_login(request, self.user_cache, redirect_url=way_back))
