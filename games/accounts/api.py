from datetime import datetime

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router
from pydantic import BaseModel, Field

from games import names
from games.accounts import device_codes
from games.accounts.views.me import recovery_link
from games.models import Player
from games.models.banned_names import clean_for_newcomer
from games.models.transactions import writing
from games.web import limits, links
from games.web.api.errors import answers
from games.web.api.tokens import Call
from games.web.models.tokens import ApiToken

router = Router()


class NewGuest(BaseModel, strict=True):
    name: str = Field(
        description="1 to 40 characters, in any script.",
        examples=["My bot"],
        json_schema_extra={"minLength": 1, "maxLength": names.MAX_LENGTH},
    )


class Guest(BaseModel):
    token: str = Field(description="Given only this once.")
    name: str
    recovery_link: str = Field(description="Lets a browser play as this guest. Keep it secret.")


class You(BaseModel):
    name: str
    guest: bool = Field(description="False for an account.")


class DeviceCode(BaseModel):
    code: str = Field(description="To be typed at `/me/recover/`.", examples=["K7PM4XRA"])
    url: str = Field(description="A link that takes the same code.")
    expires_at: datetime


@router.post("guests", auth=None, response=answers(Guest, 429), summary="Become a guest")
def create_guest(request: HttpRequest, body: NewGuest) -> Guest:
    """Makes a new player, and a token that lasts until that player gets an account."""
    name = clean_for_newcomer(body.name)
    limits.NEW_GUESTS.spend(limits.address(request))
    with writing():
        guest = Player.objects.create(name=name)
        token = ApiToken.objects.issue(guest)
    return Guest(token=token, name=name, recovery_link=recovery_link(request, guest))


@router.get("me", response=answers(You, 401), summary="Check a token")
def read_me(request: Call) -> You:
    """The player whom your token stands for."""
    return You(name=request.auth.name, guest=request.auth.is_guest)


@router.post("me/code", response=answers(DeviceCode, 401, 403, 429), summary="Get a device code")
def create_device_code(request: Call) -> DeviceCode:
    """Lets one browser play as this guest, if used in ten minutes. It ends any earlier code."""
    expires_at, code = timezone.now() + device_codes.LASTS, device_codes.issue(request.auth)
    url = links.absolute(request, device_codes.path_for(code))
    return DeviceCode(code=code, url=url, expires_at=expires_at)
