"""The JSON API: a second thin door to `play`. docs/api.md is its manual."""

from ninja import NinjaAPI
from ninja.operation import Operation

from games.api import errors, players, playing, studying
from games.api.tokens import bearer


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
api.add_router("", players.router, tags=["Players"])
api.add_router("", playing.router, tags=["Games"])
api.add_router("", studying.router, tags=["Review and analysis"])
