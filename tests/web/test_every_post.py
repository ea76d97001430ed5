"""Every route that takes a POST acts once when its answer is lost and it is sent again.

A new route fails here until it has a case below.
"""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.core import signing
from django.test import Client
from django.urls import resolve, reverse

from games.accounts.models import Mailbox
from games.club import invitations
from games.fairplay.models import BestMoveRate
from games.models import Circle
from games.notify.models import Delivery, Device
from games.social.models.chat import Report
from games.web.credentials import seat_purpose, token_for
from games.web.models.claims import Claim
from games.web.models.tokens import ApiToken
from tests.accounts import second_step
from tests.accounts.steps import PASSWORD, mailed_path, recovery_path, sign_up
from tests.api.programs import Program
from tests.club.steps import invitation_path, new_owner, sign_up_fields, upload
from tests.matches.playing import Series
from tests.notify.test_push import KNOWN, Browser
from tests.people import Person, seat_table
from tests.puzzles.solvers import ROUTE_ID, SUNDAY, Sheet, player_with_a_mistake
from tests.record.examples import CLEAN
from tests.routes import all_routes, database_contents
from tests.tournaments.events import SWISS, Event
from tests.web.forms import Form, outcome

GAME = {"name": "Red", "players": 2, "rules": "basic"}
NEW_PASSWORD = {"password1": "two large pyramids", "password2": "two large pyramids"}

# Each takes a POST only to refuse it, or has nothing to do twice.
HARMLESS = {
    "api/v1/": "there is no such call",
    "api/v1/guests": "with no token there is no player for a key to belong to",
    "accounts/password/set/": "it only redirects",
    "desk/backups/download/": "a download that was lost must be made again",
    "desk/mail/": "it needs a mail server: a repeat is in tests/club/test_mail_setup.py",
    "desk/mail/off/": "mail that is off stays off, and nothing is logged",
}
FORMS, CALLS = {}, {}


def form(route):
    """Register a function that returns a `Form` that will be accepted."""
    return lambda case: FORMS.setdefault(route, case)


def call(route):
    """Register a function that returns a person, and the path and body of their call."""
    return lambda case: CALLS.setdefault(f"api/v1/{route}", case)


def guest():
    red = Person()
    red.create()
    return red


def account(**fields):
    return sign_up(Person("ada"), "ada", **fields)


def waiting_game():
    """A game for three, which the second of these two has joined."""
    red, blue = Person(), Person("Blue")
    blue.join(red.create(players=3))
    return red, blue


def finished_game():
    game = seat_table()
    game.mover.resign()
    return game


def at_table(name, **fields):
    def case():
        game = seat_table("TIP")
        game.people[1].post(f"{game.url}chat/", text="Hello")
        return Form(game.people[0], f"{game.url}{name}/", **fields)

    return case


def for_a_guest(path, **fields):
    form(path[1:])(lambda: Form(guest(), path, **fields))


def for_an_account(path, **fields):
    form(path[1:])(lambda: Form(account(), path, **fields))


for_a_guest("/games/new/", **GAME)
for_a_guest("/games/import/", record=CLEAN)
for_a_guest("/language/", language="pl", next="/")
for_a_guest("/me/recovery-link/")
for_a_guest("/me/notices/", mail="off")
for_a_guest("/me/email/", email="red@example.org")
for_a_guest("/me/email/remove/")
for_a_guest("/me/push/", endpoint=KNOWN, **Browser().keys)
for_a_guest("/me/vacation/", days=3)
for_a_guest("/me/vacation/end/")
for_a_guest("/accounts/signup/", username="ada", password1=PASSWORD, password2=PASSWORD)
for_an_account("/accounts/logout/")
for_an_account("/accounts/delete/", password=PASSWORD)
for_an_account("/accounts/password/change/", oldpassword=PASSWORD, **NEW_PASSWORD)
for_an_account("/me/tokens/new/", name="My bot")
for_an_account("/accounts/username/", username="bea")
for_an_account("/accounts/logins/", end="all")
for_an_account("/accounts/password/confirm/", password=PASSWORD)
for_a_guest("/me/notes/", up_to=1)
for_a_guest("/me/privacy/", challengers="nobody")
form("games/<game:game_id>/resign/")(at_table("resign"))
form("games/<game:game_id>/move/")(at_table("move", move="TIP own L> M> S>", turn=0))
form("games/<game:game_id>/chat/")(at_table("chat", text="Hello"))
form("games/<game:game_id>/chat/<turn:number>/report/")(at_table("chat/1/report"))
for act in ("mute", "unmute", "block", "unblock"):
    form(f"games/<game:game_id>/{act}/")(at_table(act, seat=2))


@form("games/<game:game_id>/coach/")
def coach():
    game = seat_table(bots=["easy"])
    return Form(game.people[0], f"{game.url}coach/", on="on")


@form("games/<game:game_id>/join/")
def join():
    return Form(Person(), f"{guest().game_url}join/", name="Blue")


@form("games/<game:game_id>/cancel/")
def cancel():
    red, _ = waiting_game()
    return Form(red, f"{red.game_url}cancel/")


@form("games/<game:game_id>/leave/")
def leave():
    _, blue = waiting_game()
    return Form(blue, f"{blue.game_url}leave/")


@form("games/<game:game_id>/start/")
def start_early():
    red, _ = waiting_game()
    return Form(red, f"{red.game_url}start/")


@form("games/<game:game_id>/detour/")
def detour():
    return Form(Person(), f"{guest().game_url}detour/", name="Blue")


def waiting_for_a_mailbox():
    game = seat_table()
    Mailbox.objects.create(player=game.people[0].player, address="red@example.org")
    return game.people[1]


@form("games/<game:game_id>/remind/")
def remind():
    blue = waiting_for_a_mailbox()
    return Form(blue, f"{blue.game_url}remind/")


form("games/<game:game_id>/here/")(at_table("here", here="off"))


@form("games/<game:game_id>/rematch/")
def rematch():
    game = finished_game()
    return Form(game.people[0], f"{game.url}rematch/")


@form("games/<game:game_id>/rematch/decline/")
def decline_rematch():
    game = finished_game()
    game.people[0].post(f"{game.url}rematch/")
    return Form(game.people[1], f"{game.url}rematch/decline/")


def in_a_circle():
    game = finished_game()
    return game.people[0], Circle.objects.of_game(game.game)


@form("with/<game:circle_id>/again/")
def play_again():
    red, circle = in_a_circle()
    return Form(red, f"{circle.get_absolute_url()}again/")


@form("with/<game:circle_id>/chat/")
def write_to_a_circle():
    red, circle = in_a_circle()
    return Form(red, f"{circle.get_absolute_url()}chat/", phrase="thanks")


@form("with/<game:circle_id>/hide/")
def hide_a_circle():
    red, circle = in_a_circle()
    return Form(red, f"{circle.get_absolute_url()}hide/", hidden="on")


@call("circles/<circle_id>/games")
def call_play_again():
    red, circle = in_a_circle()
    return red, f"circles/{circle}/games", {}


@form("games/<game:game_id>/remove/")
def remove_import():
    red = Person()
    return Form(red, f"{red.post('/games/import/', record=CLEAN)['Location']}remove/")


def moderator():
    staff = sign_up(Person(), "mod")
    User.objects.filter(username="mod").update(is_staff=True)
    return staff


@form("report/")
def report_a_name():
    account()
    return Form(guest(), "/report/?player=ada", kind="name")


@form("desk/reports/")
def close_report():
    report_a_name().send()
    return Form(
        moderator(), "/desk/reports/", report=Report.objects.get().pk, act="close", why="Ok"
    )


@form("desk/players/<int:number>/")
def warn():
    return Form(moderator(), f"/desk/players/{guest().player.pk}/", act="warn", why="Be kind")


@form("desk/games/<game:game_id>/")
def end_game():
    return Form(moderator(), f"/desk{seat_table().url}", act="end", why="Stuck")


def in_queue():
    red = guest()
    red.post("/play/")
    return red


form("play/")(lambda: Form(Person(), "/play/"))
form("play/leave/")(lambda: Form(in_queue(), "/play/leave/"))
call("seeks")(lambda: (in_queue() and guest(), "seeks", {}))
call("seeks/cancel")(lambda: (in_queue(), "seeks/cancel", {}))


@form("desk/best-moves/")
def mark_rate_as_seen():
    player = guest().player
    BestMoveRate.objects.create(player=player, beyond_belief=True)
    return Form(moderator(), "/desk/best-moves/", player=player.pk)


@form("challenge/")
def challenge():
    account()
    return Form(Person(), "/challenge/", username="ada", **GAME)


@form("me/blocks/")
def block_by_name():
    account()
    return Form(guest(), "/me/blocks/", username="ada")


@form("me/recover/t/<str:token>/")
def recover():
    return Form(Person(), recovery_path(guest()))


@form("me/recover/")
def paste_recovery_link():
    return Form(Person(), "/me/recover/", link=recovery_path(guest()))


@form("me/code/")
def device_code():
    return Form(guest(), "/me/code/")


@form("games/<game:game_id>/claim/")
def ask_at_table():
    return Form(Person(), f"{seat_table().url}claim/", seat=1)


@form("with/<game:circle_id>/claim/")
def ask_in_circle():
    seat_table()
    return Form(Person(), f"/with/{Circle.objects.get().public_id}/claim/", seat=1)


def claim():
    """Red's seat has been asked for. Returns Red, Blue and the claim."""
    game = seat_table()
    Person().post(f"{game.url}claim/", seat=1)
    return *game.people, Claim.objects.get()


@form("games/<game:game_id>/claim/answer/")
def answer_claim():
    _, blue, asked = claim()
    return Form(blue, f"{asked.game.url}claim/answer/", code=asked.code, allow="yes")


@form("let-in/<game:claim_id>/end/")
def end_claim():
    red, _, asked = claim()
    return Form(red, f"{asked.url}end/")


@form("let-in/<game:claim_id>/seen/")
def claim_seen():
    red, _, asked = claim()
    return Form(red, f"{asked.url}seen/")


@call("games/<game_id>/claim/answer")
def call_answer_claim():
    _, blue, asked = claim()
    return blue, f"games/{asked.game}/claim/answer", {"code": asked.code, "allow": True}


@call("claims/<claim_id>/end")
def call_end_claim():
    red, _, asked = claim()
    return red, f"claims/{asked}/end", {}


@form("mail/all-games/")
def mail_recovery_link():
    game, phone = seat_table(), Person()
    red = game.people[0].player
    Mailbox.objects.create(player=red, address="red@example.org")
    phone.client.cookies["passes"] = f"{game.id}:{token_for(red, seat_purpose(game.id))}"
    return Form(phone, "/mail/all-games/")


@form("me/tokens/revoke/")
def revoke_token():
    ada = account()
    ApiToken.objects.issue(ada.player)
    return Form(ada, "/me/tokens/revoke/", token=ApiToken.objects.get().pk)


@form("me/push/remove/")
def remove_device():
    red = guest()
    red.post("/me/push/", endpoint=KNOWN, **Browser().keys)
    return Form(red, "/me/push/remove/", device=Device.objects.get().pk)


@form("accounts/login/")
def log_in():
    account()
    return Form(guest(), "/accounts/login/", login="ada", password=PASSWORD)


@form("accounts/guest-games/")
def take_the_guests_games():
    account()
    phone = guest()
    red = phone.player
    phone.post("/accounts/login/", login="ada", password=PASSWORD, guest_games="ask")
    return Form(phone, "/accounts/guest-games/", guest_games=red.pk)


@form("accounts/second-step/app/")
def add_app():
    ada = account()
    return Form(ada, second_step.ADD_APP, code=second_step.App(ada).code())


@form("accounts/second-step/passkey/")
def add_passkey():
    ada = account()
    return Form(ada, second_step.ADD_PASSKEY, credential=second_step.Passkey().create(ada))


@form("accounts/second-step/codes/")
def replace_recovery_codes():
    second_step.App.added_by(ada := account())
    return Form(ada, second_step.CODES)


@form("accounts/second-step/<int:number>/remove/")
def remove_second_step():
    second_step.App.added_by(ada := account())
    app = ada.player.user.authenticator_set.get(type="totp")
    return Form(ada, reverse("remove-second-step", args=[app.pk]))


@form("accounts/login/code/")
def give_code():
    app, phone = second_step.App.added_by(account()), guest()
    phone.post("/accounts/login/", login="ada", password=PASSWORD)
    return Form(phone, second_step.SECOND_STEP, code=app.next_code())


@form("accounts/login/passkey/")
def log_in_by_passkey():
    passkey, phone = second_step.Passkey.added_by(account()), guest()
    path = second_step.BY_PASSKEY
    return Form(phone, path, credential=passkey.sign(phone, path))


@form("accounts/confirm-email/<key>/")
def confirm_old_sign_up():
    person = account(email="ada@example.org")
    Mailbox.objects.update(sign_up_link=1)
    return Form(person, f"/accounts/confirm-email/{signing.dumps(1, salt='account')}/")


@form("accounts/password/reset/")
def ask_for_reset():
    confirm_old_sign_up().send()
    return Form(Person(), "/accounts/password/reset/", email="ada@example.org")


@form("accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-0-9A-Za-z]+)/$")
def reset_password():
    ask_for_reset().send()
    person = Person()
    return Form(person, person.get(mailed_path())["Location"], **NEW_PASSWORD)


def mailbox():
    guest().post("/me/email/", email="red@example.org")
    return Mailbox.objects.get()


@form("mail/confirm/t/<slug:key>/")
def confirm_mail():
    return Form(Person(), reverse("confirm-mail", args=[mailbox().confirm_key]))


@form("mail/unsubscribe/t/<slug:key>/")
def unsubscribe():
    return Form(Person(), reverse("unsubscribe", args=[mailbox().unsubscribe_key]))


@form("mail/seat/<game:game_id>/t/<slug:token>/")
def take_seat_from_mail():
    game = seat_table()
    token = token_for(game.people[0].player, seat_purpose(game.id))
    return Form(Person(), reverse("seat-pass", args=[game.id, token]))


for_a_guest("/puzzles/time-zone/", offset=60)
form("puzzles/<str:puzzle_id>/")(lambda: Form(Person(), f"/puzzles/{ROUTE_ID}/", give_up="on"))
form("puzzles/daily/<str:text>/")(lambda: Form(Person(), f"/puzzles/daily/{SUNDAY}/", give_up="on"))
call("puzzles/<puzzle_id>/answer")(lambda: (guest(), f"puzzles/{ROUTE_ID}/answer", {"moves": []}))


def in_tournament(path, *first, route=None, **fields):
    """The organiser, who also plays, sends it after the acts that come `first`."""

    def case():
        night = Event(3, pause=60)
        for act in first:
            act(night)
        sent = {name: value(night) if callable(value) else value for name, value in fields.items()}
        return Form(night.host, f"{night.url}{path}/", **sent)

    form(f"tournaments/<game:tournament_id>/{route or path}/")(case)


def enter(night):
    night.act("join", name="Host")


def tournament_call(act):
    def case():
        night = Event(2)
        enter(night)
        return guest() if act == "join" else night.host, f"tournaments/{night.id}/{act}", {}

    call(f"tournaments/<tournament_id>/{act}")(case)


for_a_guest("/tournaments/new/", **SWISS)
in_tournament("join", name="Host")
in_tournament("withdraw", enter)
in_tournament("sit-out", enter, Event.start, round=2)
in_tournament("next-round", Event.start, Event.play_round, round=2)
in_tournament("remove", entrant=1, reason="Rude")
in_tournament("readmit", lambda night: night.act("remove", entrant=1, reason="Rude"), entrant=1)
in_tournament("share", entrant=1)
in_tournament(
    "unshare",
    lambda night: night.act("share", entrant=1),
    organiser=lambda night: night.tournament.organisers.last().pk,
)
in_tournament(
    "rounds/1/tables/1",
    Event.start,
    route="rounds/<turn:round>/tables/<turn:table>",
    winner=1,
    reason="Late",
)
in_tournament("edit", name="Saturday", clock=60)
form("tournaments/<game:tournament_id>/report/")(lambda: Form(guest(), f"{Event().url}report/"))
form("desk/tournaments/<game:tournament_id>/")(
    lambda: Form(moderator(), f"/desk{Event().url}", act="rename", why="Rude")
)
in_tournament("start")
for act in ("pause", "resume", "add-round", "end"):
    in_tournament(act, Event.start)


@form("tournaments/<game:tournament_id>/end-round/")
def end_round():
    lesson = Event(4, classroom=True, clock=None).start()
    return Form(lesson.host, f"{lesson.url}end-round/", round=1)


call("tournaments")(lambda: (guest(), "tournaments", SWISS))
for act in ("join", "withdraw", "start"):
    tournament_call(act)


@form("puzzles/mistakes/<str:puzzle_id>/")
def retry_mistake():
    red = player_with_a_mistake()
    return Form(red, Sheet(red, "/puzzles/mistakes/").action, give_up="on")


@form("matches/<game:match_id>/resign/")
def leave_match():
    series = Series()
    return Form(series.people[0], f"{series.url}resign/")


@call("matches/<match_id>/resign")
def call_leave_match():
    series = Series()
    return series.people[0], f"matches/{series.id}/resign", {}


def for_the_owner(route, make_row=None, **fields):
    def case():
        path = route.replace("<int:number>", str(make_row().pk)) if make_row else route
        return Form(new_owner(), f"/{path}", **fields)

    form(route)(case)


def failed_mail():
    return Delivery.objects.create(state="failed", due_at=None)


for_the_owner("desk/site/", name="Oak Club", language="en")
for_the_owner("desk/site/logo/remove/")
for_the_owner("desk/access/", access="members")
for_the_owner("desk/chat/", chat="off")
for_the_owner("desk/backups/")
for_the_owner("desk/checklist/hide/")
for_the_owner("desk/members/<int:number>/role/", lambda: account().player.user, role="moderator")
for_the_owner("desk/members/<int:number>/password/", lambda: account().player.user)
for_the_owner("desk/invitations/", uses=3)
for_the_owner("desk/invitations/<int:number>/revoke/", lambda: invitations.make(None, "", 1, 1))
for_the_owner("desk/health/test-mail/", email="olive@example.org")
for_the_owner("desk/health/mail/<int:number>/retry/", lambda: Delivery.objects.create())
for_the_owner("desk/health/mail/<int:number>/dismiss/", failed_mail)
form("desk/site/logo/")(lambda: Form(new_owner(), "/desk/site/logo/", logo=upload()))
form("invite/<slug:key>/")(lambda: Form(guest(), invitation_path(), **sign_up_fields("ada")))


call("me/code")(lambda: (guest(), "me/code", {}))
call("games")(lambda: (guest(), "games", GAME))
call("games/<game_id>/join")(lambda: (guest(), f"{guest().game_url[1:]}join", {}))


@call("games/<game_id>/moves")
def call_move():
    game = seat_table("TIP")
    return game.mover, f"games/{game.id}/moves", {"move": "TIP own L> M> S>", "turn": 0}


@call("games/<game_id>/resign")
def call_resign():
    game = seat_table()
    return game.mover, f"games/{game.id}/resign", {}


@call("games/<game_id>/cancel")
def call_cancel():
    red, _ = waiting_game()
    return red, f"{red.game_url[1:]}cancel", {}


@call("games/<game_id>/start")
def call_start():
    red, _ = waiting_game()
    return red, f"{red.game_url[1:]}start", {"bot": "easy"}


@call("games/<game_id>/remind")
def call_remind():
    blue = waiting_for_a_mailbox()
    return blue, f"{blue.game_url[1:]}remind", {}


@call("games/<game_id>/leave")
def call_leave():
    _, blue = waiting_game()
    return blue, f"{blue.game_url[1:]}leave", {}


@pytest.mark.parametrize("route", FORMS)
def test_a_form_sent_again_changes_nothing_and_leads_to_the_same_place(db, route, mailoutbox):
    sent = FORMS[route]()
    assert resolve(sent.path.partition("?")[0]).route == route
    first = sent.send_and_lose_answer()
    assert first.status_code < 400
    before = database_contents(), len(mailoutbox)
    assert outcome(sent.send())[:3] == outcome(first)[:3]
    assert (database_contents(), len(mailoutbox)) == before
    for name, cookie in first.cookies.items():
        assert sent.person.client.cookies[name].value == cookie.value, name


@pytest.mark.parametrize("route", CALLS)
def test_a_call_sent_again_changes_nothing_and_gets_the_same_answer(db, route):
    person, path, body = CALLS[route]()
    assert resolve(f"/api/v1/{path}").route == route
    program = Program.acting_for(person)
    first = program.post_with_key("a key", path, **body)
    before = database_contents()
    again = program.post_with_key("a key", path, **body)
    assert (first.status_code, again.status_code, again.json()) == (200, 200, first.json())
    assert database_contents() == before


def test_every_route_that_takes_a_post_has_a_case(db):
    taking = {
        route for route, _ in all_routes() if not route.startswith("admin/") and takes_post(route)
    }
    assert taking == {*FORMS, *CALLS, *HARMLESS}


def takes_post(route):
    """Anything but a 405 counts, as made-up arguments may be refused for other reasons."""
    path = re.sub(r"<game:\w+>", "A" * 16, route.removesuffix("$"))
    path = re.sub(r"\(\?P<\w+>[^)]+\)|<[^>]+>", "1", path)
    assert resolve(f"/{path}").route == route
    client = Client()
    if route.startswith("desk/"):  # Anyone else is turned away, whatever the method.
        client.force_login(User.objects.get_or_create(is_staff=True, is_superuser=True)[0])
    return client.post(f"/{path}").status_code != 405


def test_every_form_in_a_template_carries_the_hidden_field():
    """The tag gives it. A form with no tag of its own takes another's fields by `hx-include`."""
    without = [
        f"{path.name}: {found[0][:80]}"
        for path in Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html")
        for found in re.finditer(r"<form\b.*?</form>", path.read_text(), re.DOTALL)
        if re.search(r'method="post"|hx-post', found[0])
        and path.name != "unsubscribe.html"  # It needs no cookie, and only ever turns mail off.
        and not re.search(r"{% csrf_token %}|hx-include|_against_computer", found[0])
    ]
    assert without == []
