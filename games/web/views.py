"""The language switch, and what a phone needs to install the site."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import set_language

from games.models import Player
from games.refusals import BadField
from games.web import site
from games.web.identity import visitor


@require_POST
def switch_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        raise BadField(_("The site does not speak that language yet."))
    if player := visitor(request).player:
        # Mail is written outside any request, so it needs the choice stored.
        Player.objects.filter(pk=player.pk).update(language=language)
    return set_language(request)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    own = site.current()
    icons = [
        {"src": own.icon_url(size), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    description = {
        "name": own.full_name,
        "short_name": own.name,
        "lang": get_language(),
        "description": own.welcome
        or _("A quick game of pyramids and one die, for 2 to 4 players."),
        "id": reverse("home"),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#f8f4e8",
        "theme_color": "#17432f",
        "icons": [{"type": "image/png", **icon} for icon in icons],
    }
    return JsonResponse(description, content_type="application/manifest+json")
