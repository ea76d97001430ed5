from allauth.account.models import EmailAddress
from django.contrib.auth.models import User

from games.registry import personal_data

personal_data.register("account", User, "player", "username email is_staff date_joined last_login")
personal_data.register("addresses", EmailAddress, "user__player", "email verified primary")
