from django.utils.translation import gettext_lazy as _

from games.registry.privacy import explain

explain(
    "performances career not_yet_in_career",
    _("Your profile"),
    _(
        "Figures on how well you played are worked out from each finished game, and kept with it. "
        "An account’s profile adds them up, and anyone can see it unless you hide it."
    ),
)
