from django.db.models import Count, OuterRef, Subquery

from games.models import Player
from games.registry import profile_sections
from games.tournaments.models import Entrant

PLACES_SHOWN = 10


@profile_sections.register("tournaments/_profile.html", order=20)
def places(player: Player, own: bool) -> dict[str, object] | None:
    placed = player.entries.filter(place__isnull=False, superseded=False)
    field = Entrant.objects.filter(tournament=OuterRef("tournament"), in_standings=True)
    size = field.order_by().values("tournament").annotate(n=Count("*")).values("n")
    latest = placed.select_related("tournament").annotate(field_size=Subquery(size)).order_by("-pk")
    entries = list(latest[:PLACES_SHOWN])
    return {"entries": entries} if entries else None
