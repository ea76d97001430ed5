from django.utils.translation import gettext_lazy as _

from games.registry.privacy import explain
from games.seeks.walkouts import REMEMBERED_FOR

explain(
    "queue walkouts",
    _("Play now"),
    _(
        "The site notes when you wait for an opponent, and when you leave such a match before "
        "your first move. It keeps each note for %(kept)s. To count the people here, it notes for "
        "about an hour that you opened the lobby. Other players see only that count."
    ),
    kept=REMEMBERED_FOR,
)
