from django.urls import include, path

from games.urls import converters  # noqa: F401
from games.views import history, learn, replay, site, start, table

# Patterns are tried in order, so the busiest come first.
urlpatterns = [
    path("games/<game:game_id>/", table.game_page, name="game"),
    path("games/<game:game_id>/move/", table.move, name="move"),
    path("games/<game:game_id>/table/", table.refresh, name="refresh"),
    path("games/<game:game_id>/join/", table.join, name="join"),
    path("games/<game:game_id>/resign/", table.resign, name="resign"),
    path("games/<game:game_id>/cancel/", table.cancel, name="cancel"),
    path("games/<game:game_id>/turns/<turn:number>/", replay.turn, name="turn"),
    path("games/<game:game_id>/moves/", replay.moves, name="moves"),
    path("games/<game:game_id>/qr.svg", start.qr_code, name="qr-code"),
    path("", start.home, name="home"),
    path("games/", history.your_games, name="history"),
    path("games/new/", start.new_game, name="new-game"),
    path("games/next/", history.next_game, name="next-game"),
    path("learn/", learn.lesson, name="lesson"),
    path("learn/<turn:number>/", learn.lesson, name="lesson"),
    path("rules/", learn.rules, name="rules"),
    path("language/", site.switch_language, name="language"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
    path("", include("games.urls.accounts")),
    path("", include("games.urls.api")),
    path("", include("games.urls.notices")),
    path("", include("games.urls.records")),
    path("", include("games.urls.reviews")),
    path("", include("games.urls.social")),
]
