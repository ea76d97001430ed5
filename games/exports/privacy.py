from django.utils.translation import gettext_lazy as _

from games.registry.privacy import explain

explain(
    "rolls",
    _("Your rolls"),
    _("How often you have rolled each face is counted, so that you can check the dice."),
)
