from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.contrib.auth.models import User

from games.accounts.models import DeviceCode, FormerUsername
from games.registry import personal_data, player_rows
from games.registry.player_rows import Rows, Tidying

personal_data.register("account", User, "player", "username is_staff date_joined last_login")
personal_data.register("former_usernames", FormerUsername, "user__player", "name=text changed_at")
personal_data.register("logins", UserSession, "user__player", "user_agent created_at")
personal_data.register("second_step", Authenticator, "user__player", "type created_at last_used_at")
personal_data.register("device_code", DeviceCode, "guest", "expires_at")

player_rows.register(
    DeviceCode,
    "guest",
    sign_up=Rows.drop,  # A guest's code must not open the account.
    deletion=Rows.delete,
    tidying=Tidying.GOES_WITH_GUEST,
)
