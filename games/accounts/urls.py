from allauth.account import views as allauth
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from games.accounts.views import guest_games, login, logins, me, privacy, tokens, username
from games.accounts.views.no_mail import reset_needs_mail
from games.web.lanes import PASSWORDS, include_in

# allauth finds its pages by these names. It has more, which this site does not offer.
account_pages = [
    path("signup/", login.SignUp.as_view(), name="account_signup"),
    path("login/", login.LogIn.as_view(), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("guest-games/", guest_games.guest_games, name="guest-games"),
    path("delete/", login.delete_account, name="account_delete"),
    path("username/", username.change_username, name="change-username"),
    path("logins/", logins.your_logins, name="logins"),
    path("", include("games.accounts.second_step.urls")),
    path("password/confirm/", login.confirm_password, name="confirm-password"),
    path("password/change/", login.ChangePassword.as_view(), name="account_change_password"),
    path(
        "password/reset/",
        reset_needs_mail(login.AskForReset.as_view()),
        name="account_reset_password",
    ),
    path(
        "password/reset/done/",
        reset_needs_mail(allauth.password_reset_done),
        name="account_reset_password_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-0-9A-Za-z]+)/$",
        login.ResetPassword.as_view(),
        name="account_reset_password_from_key",
    ),
    # Where allauth sends an account that has no password to change.
    path(
        "password/set/",
        RedirectView.as_view(pattern_name="account_reset_password"),
        name="account_set_password",
    ),
]
include_in(PASSWORDS, account_pages, "POST")

urlpatterns = [
    path("me/", me.me, name="me"),
    path("me/privacy/", privacy.your_privacy, name="your-privacy"),
    path("me/code/", me.device_code, name="device-code"),
    path("me/recover/", me.paste_recovery_link, name="paste-recovery-link"),
    path("me/recover/t/<str:token>/", me.recover, name="recover"),
    path("me/recovery-link/", me.replace_recovery_link, name="replace-recovery-link"),
    path("me/tokens/new/", tokens.new_token, name="new-token"),
    path("me/tokens/revoke/", tokens.revoke_token, name="revoke-token"),
    path("accounts/", include(account_pages)),
]
