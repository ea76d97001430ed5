from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.club import daily_backups, health
from games.registry.desk import Section, register

for section in [
    Section(
        "members",
        _("Members"),
        _("Who has an account, who is staff, and forgotten passwords."),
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
        "access",
        _("Who may come"),
        _("Everyone, or members only."),
        reverse_lazy("desk-access"),
        62,
        owners_only=True,
    ),
    Section(
        "chat",
        _("Chat"),
        _("On or off, for the whole site."),
        reverse_lazy("desk-chat"),
        64,
        owners_only=True,
    ),
    Section(
        "mail",
        pgettext_lazy("the site’s", "Mail"),
        _("The mailbox that sends notices and password resets."),
        reverse_lazy("desk-mail"),
        66,
        owners_only=True,
    ),
    Section(
        "backups",
        _("Backups"),
        _("Download a copy of the whole site."),
        reverse_lazy("desk-backups"),
        68,
        owners_only=True,
        count=lambda user: int(daily_backups.copy_is_due()),
    ),
    Section(
        "health",
        _("Health"),
        _("Whether all is well, and how much is played."),
        reverse_lazy("desk-health"),
        70,
        owners_only=True,
        count=lambda user: health.count_problems(),
    ),
    Section("log", _("Log"), _("What staff have done, and why."), reverse_lazy("desk-log"), 90),
]:
    register(section)
