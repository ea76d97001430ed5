"""Acts that both the desk and the admin can do to a report."""

from django.utils.translation import gettext_lazy as _

from games.registry.desk import Act

REPORT_CLOSED = Act("report-closed", _("Report closed"))
REPORT_REOPENED = Act("report-reopened", _("Report opened again"))
MESSAGE_REMOVED = Act("message-removed", _("Message removed"))
