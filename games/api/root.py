"""Each feature's router, under one root."""

from django.utils.module_loading import import_string
from ninja import NinjaAPI
from ninja.operation import Operation

from games.web.api import errors
from games.web.api.tokens import bearer


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__


api = Api(
    title="Treehouse Online API",
    version="1",
    description="Play Treehouse from a program, and read games, reviews and chances.",
    urls_namespace="api",
    auth=bearer,
    # games.api.reference serves both.
    openapi_url=None,
    docs_url=None,
)
errors.install(api)
ROUTERS = {
    "Players": import_string("games.accounts.api.router"),
    "Games": import_string("games.table.api.routes.router"),
    "Telling and reminding": import_string("games.notify.api.router"),
    "Matches": import_string("games.matches.api.router"),
    "Circles": import_string("games.circles.api.router"),
    "Getting back in": import_string("games.claims.api.router"),
    "Play now": import_string("games.seeks.api.router"),
    "Review and analysis": import_string("games.study.api.router"),
    "Puzzles": import_string("games.puzzles.api.router"),
    "Tournaments": import_string("games.tournaments.api.router"),
}
for tag, router in ROUTERS.items():
    api.add_router("", router, tags=[tag])
