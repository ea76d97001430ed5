from django.urls import path

from games.social.blocks import block, ignore, unblock, unignore
from games.social.views import blocks, challenges, chat, lobby

urlpatterns = [
    path("games/<game:game_id>/chat/", chat.chat_page, name="chat"),
    path("games/<game:game_id>/chat/lines/", chat.lines, name="chat-lines"),
    path("games/<game:game_id>/chat/<turn:number>/report/", chat.report, name="report"),
    path("games/<game:game_id>/rematch/", challenges.rematch, name="rematch"),
    path(
        "games/<game:game_id>/rematch/decline/", challenges.decline_rematch, name="decline-rematch"
    ),
    path("games/<game:game_id>/mute/", blocks.at_table, {"act": ignore}, name="mute"),
    path("games/<game:game_id>/unmute/", blocks.at_table, {"act": unignore}, name="unmute"),
    path("games/<game:game_id>/block/", blocks.at_table, {"act": block}, name="block"),
    path("games/<game:game_id>/unblock/", blocks.at_table, {"act": unblock}, name="unblock"),
    path("challenge/", challenges.challenge, name="challenge"),
    path("invitations/", challenges.banner_news, name="invitations"),
    path("lobby/", lobby.public_games, name="lobby"),
    path("leaderboard/", lobby.leaderboard, name="leaderboard"),
    path("me/blocks/", blocks.your_blocks, name="blocks"),
]
