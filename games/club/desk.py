from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _

from games.club import health
from games.registry.desk import Section, register

for section in [
    Section(
        "members",
        _("Members"),
        _("Who has an account, and who is staff."),
        reverse_lazy("desk-members"),
        40,
    ),
    Section(
        "invitations",
        _("Invitations"),
        _("Links that let new people join."),
        reverse_lazy("desk-invitations"),
        50,
    ),
    Section(
        "site",
        _("Name and logo"),
        _("Also the welcome text, the contact address and the language."),
        reverse_lazy("desk-site"),
        60,
        owners_only=True,
    ),
    Section(
        "health",
        _("Health"),
        _("Mail, backups, the disk, and how much is played."),
        reverse_lazy("desk-health"),
        70,
        owners_only=True,
        count=lambda user: health.count_problems(),
    ),
    Section("log", _("Log"), _("What staff have done, and why."), reverse_lazy("desk-log"), 90),
]:
    register(section)
