from collections.abc import Callable
from importlib import import_module

from django.http import HttpRequest, HttpResponse
from django.urls import path

from games.accounts.second_step import views


def _passkey_view(name: str) -> Callable[[HttpRequest], HttpResponse]:
    """Import it on first use, to keep fido2 and cryptography out of an idle process."""

    def view(request: HttpRequest) -> HttpResponse:
        module = import_module("games.accounts.second_step.passkey_views")
        response: HttpResponse = getattr(module, name)(request)
        return response

    return view


urlpatterns = [
    path("login/code/", _passkey_view("second_step"), name="mfa_authenticate"),
    path("login/passkey/", _passkey_view("log_in"), name="mfa_login_webauthn"),
    path("second-step/", views.overview, name="mfa_index"),
    path("second-step/app/", views.add_app, name="mfa_activate_totp"),
    path("second-step/passkey/", _passkey_view("add"), name="mfa_add_webauthn"),
    path("second-step/codes/", views.recovery_codes, name="mfa_view_recovery_codes"),
    path("second-step/<int:number>/remove/", views.remove, name="remove-second-step"),
]
