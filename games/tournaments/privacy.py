from django.utils.translation import gettext_lazy as _

from games.registry.privacy import explain

explain(
    "tournaments tournaments_organised tournament_rulings",
    _("Tournaments"),
    _(
        "Anyone with a tournament’s link can see your name, your results and the rulings that you "
        "made in it. If you delete your account, those stay without your name."
    ),
)
