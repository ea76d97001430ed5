from django.utils.translation import gettext_lazy as _

from games.refusals import Conflict, Forbidden, Refusal


class NoSuchTournament(Refusal):
    status, code = 404, "no-such-tournament"
    message = _("There is no tournament at this address. Check that the link is complete.")


class NotOrganiser(Forbidden):
    message = _("Only an organiser of this tournament can do that.")


class NotEntered(Forbidden):
    message = _("You have not joined this tournament.")


class Removed(Forbidden):
    message = _("You were taken out of this tournament, so you cannot come back.")


class Full(Conflict):
    code = "tournament-full"


class EntriesClosed(Conflict):
    code = "entries-closed"
    message = _("It is too late to join. You can still watch.")


class Over(Conflict):
    message = _("This tournament is over.")


class Stale(Conflict):
    message = _("The tournament has moved on since that page was shown. Nothing was changed.")
