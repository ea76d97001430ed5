from django.urls import path

from games.views import mail_links, notices

urlpatterns = [
    path("me/notices/", notices.choose_mail, name="notices"),
    path("me/email/", notices.ask_for_mail, name="email"),
    path("me/email/remove/", notices.remove_address, name="remove-email"),
    path("me/push/", notices.add_device, name="add-device"),
    path("me/push/remove/", notices.remove_device, name="remove-device"),
    path("me/vacation/", notices.begin_vacation, name="vacation"),
    path("me/vacation/end/", notices.end_vacation, name="end-vacation"),
    path("mail/confirm/t/<slug:key>/", mail_links.confirm, name="confirm-mail"),
    path("mail/unsubscribe/t/<slug:key>/", mail_links.unsubscribe, name="unsubscribe"),
    path("mail/seat/<game:game_id>/t/<slug:token>/", mail_links.seat_pass, name="seat-pass"),
    path("sw.js", notices.service_worker, name="service-worker"),
]
