from django.urls import path

from games.social.blocks import block, mute, unblock, unmute
from games.social.views import blocks, chat, invitations, lobby

urlpatterns = [
    path("games/<game:game_id>/chat/", chat.chat_page, name="chat"),
    path("games/<game:game_id>/chat/lines/", chat.lines, name="chat-lines"),
    path("games/<game:game_id>/chat/<turn:number>/report/", chat.report, name="report"),
    path("games/<game:game_id>/rematch/", invitations.rematch, name="rematch"),
    path(
        "games/<game:game_id>/rematch/decline/", invitations.decline_rematch, name="decline-rematch"
    ),
    path("games/<game:game_id>/mute/", blocks.at_table, {"act": mute}, name="mute"),
    path("games/<game:game_id>/unmute/", blocks.at_table, {"act": unmute}, name="unmute"),
    path("games/<game:game_id>/block/", blocks.at_table, {"act": block}, name="block"),
    path("games/<game:game_id>/unblock/", blocks.at_table, {"act": unblock}, name="unblock"),
    path("challenge/", invitations.challenge, name="challenge"),
    path("invitations/", invitations.fresh_invitations, name="invitations"),
    path("lobby/", lobby.public_games, name="lobby"),
    path("leaderboard/", lobby.leaderboard, name="leaderboard"),
    path("me/blocks/", blocks.your_blocks, name="blocks"),
]
