from django.urls import include, path

from games.club.views import health, identity, invitations, joining, mail, members, overview

desk_pages = [
    path("", overview.overview, name="desk"),
    path("log/", overview.log, name="desk-log"),
    path("version/", overview.version, name="desk-version"),
    path("checklist/hide/", overview.hide_checklist, name="desk-hide-checklist"),
    path("members/", members.member_list, name="desk-members"),
    path("members/<int:number>/", members.member_page, name="desk-member"),
    path("members/<int:number>/role/", members.set_role, name="desk-role"),
    path("members/<int:number>/password/", members.make_password_link, name="desk-password-link"),
    path("invitations/", invitations.invitation_list, name="desk-invitations"),
    path("invitations/<int:number>/", invitations.invitation_page, name="desk-invitation"),
    path("invitations/<int:number>/qr.svg", invitations.qr_code, name="desk-invitation-qr"),
    path("invitations/<int:number>/revoke/", invitations.revoke, name="desk-revoke"),
    path("site/", identity.edit, name="desk-site"),
    path("site/logo/", identity.set_logo, name="desk-logo"),
    path("site/logo/remove/", identity.remove_logo, name="desk-remove-logo"),
    path("access/", identity.set_access, name="desk-access"),
    path("chat/", identity.set_chat, name="desk-chat"),
    path("mail/", mail.set_up, name="desk-mail"),
    path("mail/off/", mail.turn_off, name="desk-mail-off"),
    path("health/", health.health_page, name="desk-health"),
    path("health/test-mail/", health.send_test_mail, name="desk-test-mail"),
    path("health/mail/<int:number>/retry/", health.retry_mail, name="desk-retry-mail"),
    path("health/mail/<int:number>/dismiss/", health.dismiss_mail, name="desk-dismiss-mail"),
]

urlpatterns = [
    path("desk/", include(desk_pages)),
    path("invite/<slug:key>/", joining.accept, name="invitation"),
    path("logo/<slug:digest>/<slug:variant>.png", identity.logo_picture, name="logo"),
    path("privacy/", identity.privacy, name="privacy"),
    path("", include("games.club.moderation.urls")),
]
