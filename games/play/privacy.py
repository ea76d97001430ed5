from django.utils.translation import gettext_lazy as _

from games.play.jobs import IDLE_GUEST_KEPT, PRESENCE_KEPT
from games.play.suspension import GUEST_NAME_BANNED_FOR
from games.play.vacations import YEAR
from games.registry.privacy import explain

explain(
    "player seats last_seen_waiting vacations",
    _("Your name and your games"),
    _(
        "Your name, your language, and each game with its moves and their times are kept for good. "
        "Anyone with a game’s link can see that game, and the lobby lists public ones. If you "
        "delete your account, your games stay, without your name. A guest with nothing else stored "
        "is deleted after %(guest)s. When you were last seen at a fast game is kept for "
        "%(presence)s, and a vacation for %(vacation)s after its end."
    ),
    guest=IDLE_GUEST_KEPT,
    presence=PRESENCE_KEPT,
    vacation=YEAR,
)
explain(
    "circles",
    _("The people you play with"),
    _(
        "People who play each other by link or play again share a page with their score, their "
        "games and their messages. Anyone else with its link sees only their names. The site keeps "
        "how far you have read there, and whether you have hidden it. Nobody else is told either."
    ),
)
explain(
    "banned_names",
    _("If staff step in"),
    _(
        "A mute or a suspension is stored with its reason or its end. So that nobody can take it "
        "up again, a name that staff remove is kept until its player is deleted, and the name "
        "of a suspended guest, or of a suspended account that is deleted, is refused for %(name)s."
    ),
    name=GUEST_NAME_BANNED_FOR,
)
