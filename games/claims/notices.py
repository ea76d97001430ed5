"""Mail and push about a claim: to the friends who can answer it, and to all after a yes."""

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.notify.models import Notice
from games.notify.news import News, register
from games.web import links
from games.web.models.claims import Claim, ClaimQuerySet


class AboutClaim(News):
    rank = 60

    def candidates(self) -> ClaimQuerySet:
        return Claim.objects.filter(game=self.game)

    @cached_property
    def claim(self) -> Claim:
        return self.candidates().latest("pk")

    def is_still_true(self, notice: Notice) -> bool:
        try:
            return self.claim is not None
        except Claim.DoesNotExist:
            return False

    @property
    def url(self) -> str:
        return links.absolute(None, self.claim.url)


@register
class Asked(AboutClaim):
    kind = "claim"
    label = gettext_lazy("A request to be let back in")

    def candidates(self) -> ClaimQuerySet:
        return super().candidates().waiting().exclude(guest=self.player)

    @property
    def headline(self) -> str:
        return _("Someone asks to play as %(name)s") % {"name": self.claim.name}

    @property
    def button_label(self) -> str:
        return _("See the request")


@register
class LetIn(AboutClaim):
    kind = "let-in"
    label = gettext_lazy("A notice of who let whom in")

    def candidates(self) -> ClaimQuerySet:
        return super().candidates().filter(was_allowed=True)

    @property
    def headline(self) -> str:
        names = {"friend": self.claim.answerer_name, "name": self.claim.name}
        return _("%(friend)s let another browser play as %(name)s") % names

    @property
    def button_label(self) -> str:
        return _("See the request")
