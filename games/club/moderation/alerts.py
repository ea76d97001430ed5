"""Telling the staff of a report by mail. The desk's count tells those who have no address."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from games.accounts import addresses
from games.club.moderation import reports
from games.refusals import RateLimited
from games.social.models.chat import Report
from games.web import links
from games.web.limits import Limit
from games.web.staff import staff_users

MAILS = Limit("report-mails", 6, timedelta(hours=1))


def tell_staff(report: Report) -> None:
    """The mail holds an account's username, but no other words that a player chose."""
    # Not `report.author`: a guest who has just signed up is gone, which the commit will refuse.
    account = User.objects.filter(player=report.author_id or 0).first()
    url = f"{links.origin()}{reverse('desk-reports')}"
    context = {"report": report, "account": account, "url": url}
    for user in staff_users().select_related("player").order_by("pk"):
        address = addresses.confirmed(user)
        if not address or not reports.visible_to(user).filter(pk=report.pk).exists():
            continue
        language = user.player.language if hasattr(user, "player") else settings.LANGUAGE_CODE
        with suppress(RateLimited), translation.override(language):
            MAILS.spend(user.pk)
            text = render_to_string("club/moderation/report_mail.txt", context)
            of_player = _("A player has been reported")
            subject = _("A tournament has been reported") if report.tournament else of_player
            send_mail(subject, text, None, [address])
