from django.utils.translation import gettext_lazy as _

from games.registry.privacy import explain

explain(
    "puzzles daily_puzzles mistakes_retried",
    _("Puzzles"),
    _("Your answers, your puzzle rating and your streak are kept until you delete your account."),
)
