from django.utils.translation import gettext_lazy as _

from games.registry import desk

desk.register(
    desk.Section("log", _("Log"), _("What staff have done, and why."), "/desk/log/", order=90)
)
