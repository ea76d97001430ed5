from django.urls import path

from games.club.moderation.views import games, notes, players, reporting, reports

urlpatterns = [
    path("report/", reporting.report_player, name="report-player"),
    path("me/notes/", notes.your_notes, name="notes"),
    path("desk/reports/", reports.report_list, name="desk-reports"),
    path("desk/players/", players.find, name="desk-players"),
    path("desk/players/<int:number>/", players.player_page, name="desk-player"),
    path("desk/games/", games.find, name="desk-games"),
    path("desk/games/<game:game_id>/", games.game_page, name="desk-game"),
]
