from django.urls import path

from games.table.views import game, history, learn, move, preview, refresh, replay, seating, start

# Patterns are tried in order, so the busiest come first.
urlpatterns = [
    path("games/<game:game_id>/", game.game_page, name="game"),
    path("games/<game:game_id>/move/", move.move, name="move"),
    path("games/<game:game_id>/table/", refresh.refresh, name="refresh"),
    path("games/<game:game_id>/join/", seating.join, name="join"),
    path("games/<game:game_id>/here/", seating.here, name="here"),
    path("games/<game:game_id>/detour/", seating.detour, name="detour"),
    path("games/<game:game_id>/start/", seating.start_early, name="start-early"),
    path("games/<game:game_id>/resign/", game.resign, name="resign"),
    path("games/<game:game_id>/cancel/", seating.cancel, name="cancel"),
    path("games/<game:game_id>/leave/", seating.leave, name="leave"),
    path("games/<game:game_id>/turns/<turn:number>/", replay.turn, name="turn"),
    path("games/<game:game_id>/moves/", replay.moves, name="moves"),
    path("games/<game:game_id>/qr.svg", start.qr_code, name="qr-code"),
    path("games/<game:game_id>/preview.png", preview.preview, name="preview"),
    path("", start.home, name="home"),
    path("games/", history.your_games, name="history"),
    path("games/new/", start.new_game, name="new-game"),
    path("games/changes/", history.changes, name="game-changes"),
    path("games/next/", history.next_game, name="next-game"),
    path("learn/", learn.lesson, name="lesson"),
    path("learn/<turn:number>/", learn.lesson, name="lesson"),
    path("rules/", learn.rules, name="rules"),
]
