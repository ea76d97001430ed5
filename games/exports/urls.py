from django.urls import path

from games.exports.views import dice, records

urlpatterns = [
    path("games/<game:game_id>/record.txt", records.one_game, name="record"),
    path("games/<game:game_id>/dice/", dice.check, name="check-dice"),
    path("games/<game:game_id>/remove/", records.remove_import, name="remove-import"),
    path("games/records.txt", records.your_games, name="records"),
    path("games/import/", records.import_games, name="import"),
    path("me/data.json", records.your_data, name="personal-data"),
    path("dice/", dice.counts, name="faces"),
]
