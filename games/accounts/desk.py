"""Acts that both the desk and the admin can do to an account."""

from django.utils.translation import gettext_lazy as _

from games.registry.desk import Act

SUSPENDED = Act("suspended", _("Suspended"))
SUSPENSION_LIFTED = Act("suspension-lifted", _("Suspension lifted"))
