"""What the staff's log calls each act on a report."""

from django.utils.translation import gettext_lazy as _

from games.registry.desk import Act

REPORT_CLOSED = Act("report-closed", _("Report closed"), confidential=True)
REPORT_REOPENED = Act("report-reopened", _("Report opened again"), confidential=True)
MESSAGE_REMOVED = Act("message-removed", _("Message removed"), confidential=True)
