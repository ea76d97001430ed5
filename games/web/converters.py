from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter

from games.models.game import PUBLIC_ID


class GameId(StringConverter):
    regex = PUBLIC_ID.pattern


class TurnNumber(IntConverter):
    regex = "[0-9]{1,9}"


register_converter(GameId, "game")
register_converter(TurnNumber, "turn")
