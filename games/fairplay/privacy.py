from django.utils.translation import gettext_lazy as _

from games.registry.privacy import explain

explain(
    "best_moves",
    _("Fair play"),
    _(
        "In an account’s rated and tournament games, the site notes whether each of its latest "
        "hard choices was the best move. Staff see the total only if it is unusually high. It is "
        "kept until the account goes."
    ),
)
