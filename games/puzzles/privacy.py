from django.utils.translation import gettext_lazy as _

from games.registry.privacy import explain

explain(
    "puzzles daily_puzzles mistakes_retried mistakes_waiting not_yet_in_mistakes",
    _("Puzzles"),
    _(
        "Your answers, your puzzle rating, the mistakes from your games and your streak are kept "
        "until you delete your account. A daily puzzle keeps your time zone too, so that a streak "
        "survives travel."
    ),
)
