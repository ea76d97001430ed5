"""Each feature's router, under one root."""

from ninja import NinjaAPI
from ninja.operation import Operation

from games.accounts import api as accounts
from games.matches import api as matches
from games.puzzles import api as puzzles
from games.seeks import api as seeks
from games.study import api as study
from games.table.api import routes as table
from games.tournaments import api as tournaments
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
    "Players": accounts.router,
    "Games": table.router,
    "Matches": matches.router,
    "Play now": seeks.router,
    "Review and analysis": study.router,
    "Puzzles": puzzles.router,
    "Tournaments": tournaments.router,
}
for tag, router in ROUTERS.items():
    api.add_router("", router, tags=[tag])
