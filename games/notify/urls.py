from django.urls import path

from games.notify.views import mail_links, others, preferences, service_worker

urlpatterns = [
    path("games/<game:game_id>/meanwhile/", others.meanwhile, name="meanwhile"),
    path("games/<game:game_id>/tell/", others.tell, name="tell"),
    path("games/<game:game_id>/remind/", others.remind, name="remind"),
    path("me/notices/", preferences.choose_mail, name="notices"),
    path("me/email/", preferences.ask_for_mail, name="email"),
    path("me/email/remove/", preferences.remove_address, name="remove-email"),
    path("me/push/", preferences.add_device, name="add-device"),
    path("me/push/remove/", preferences.remove_device, name="remove-device"),
    path("me/vacation/", preferences.begin_vacation, name="vacation"),
    path("me/vacation/end/", preferences.end_vacation, name="end-vacation"),
    path("mail/confirm/t/<slug:key>/", mail_links.confirm, name="confirm-mail"),
    path(
        "accounts/confirm-email/<key>/", mail_links.confirm_old_sign_up, name="confirm-old-sign-up"
    ),
    path("mail/unsubscribe/t/<slug:key>/", mail_links.unsubscribe, name="unsubscribe"),
    path("mail/seat/<game:game_id>/t/<slug:token>/", mail_links.seat_pass, name="seat-pass"),
    path("mail/all-games/", mail_links.mail_recovery_link, name="mail-recovery-link"),
    path("sw.js", service_worker.script, name="service-worker"),
]
