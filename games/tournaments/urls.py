from django.urls import include, path

from games.tournaments.views import (
    codes,
    entry,
    moderation,
    organiser,
    page,
    reports,
    screen,
    setup,
)

ROUND = "rounds/<turn:round>/"

one = [
    path("", page.show, name="tournament"),
    path("board/<turn:number>/", page.board, name="tournament-board"),
    path("you/", page.own_part, name="tournament-you"),
    path("join/", entry.join, name="tournament-join"),
    path("withdraw/", entry.withdraw, name="tournament-withdraw"),
    path("sit-out/", entry.sit_out, name="tournament-sit-out"),
    path(f"{ROUND}play/", entry.to_table, name="tournament-play"),
    path("screen/", screen.show, name="tournament-screen"),
    path("screen/now/", screen.refresh, name="tournament-screen-now"),
    path("qr.svg", screen.qr_code, name="tournament-qr"),
    path(ROUND, reports.one_round, name="tournament-round"),
    path("crosstable/", reports.crosstable_page, name="tournament-crosstable"),
    path("rulings/", reports.rulings, name="tournament-rulings"),
    path("standings.csv", reports.standings_file, name="tournament-csv"),
    path("records.txt", reports.records_file, name="tournament-records"),
    path("report/", moderation.report, name="tournament-report"),
    path("organise/", organiser.desk, name="tournament-organise"),
    path("edit/", organiser.edit, name="tournament-edit"),
    path("start/", organiser.start, name="tournament-start"),
    path("pause/", organiser.pause, name="tournament-pause"),
    path("resume/", organiser.resume, name="tournament-resume"),
    path("next-round/", organiser.next_round, name="tournament-next-round"),
    path("end-round/", organiser.end_round, name="tournament-end-round"),
    path("add-round/", organiser.add_round, name="tournament-add-round"),
    path("end/", organiser.end, name="tournament-end"),
    path(f"{ROUND}tables/<turn:table>/", organiser.rule, name="tournament-rule"),
    path("remove/", organiser.remove, name="tournament-remove"),
    path("readmit/", organiser.readmit, name="tournament-readmit"),
    path("share/", organiser.share, name="tournament-share"),
    path("unshare/", organiser.unshare, name="tournament-unshare"),
]

urlpatterns = [
    path("tournaments/", setup.overview, name="tournaments"),
    path("tournaments/new/", setup.new, name="new-tournament"),
    path("tournaments/<game:tournament_id>/", include(one)),
    path("join/", codes.join, name="enter-code"),
    path("join/<str:code>/", codes.join, name="join-code"),
    path("desk/tournaments/", moderation.find, name="desk-tournaments"),
    path("desk/tournaments/<game:tournament_id>/", moderation.desk_page, name="desk-tournament"),
]
