"""A guest in a strange browser is let back in by a friend."""

import time
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import play
from games.claims import asking
from games.club import rewinding
from games.models import Circle, Game, Player
from games.models.blocks import Block
from games.notify.models import Device, Notice
from games.notify.news import still_true
from games.play import players
from games.web import passes
from games.web.credentials import seat_purpose, token_for
from games.web.models.claims import Claim
from games.worker.tidying import tidy
from tests.accounts.steps import sign_up, text, try_sign_up
from tests.api.programs import Program
from tests.people import Person, soup

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(table):
    return table("TIP TIP TIP")


def ask(game, seat=1, phone=None):
    """Return the asking browser, with the `code` that it shows and the `link` to send."""
    phone = phone or Person("Phone")
    phone.game_url, phone.link = game.url, phone.post(f"{game.url}claim/", seat=seat).url
    phone.code = soup(phone.get(phone.link)).select_one("[data-claim-code]").text
    return phone


def say_yes(friend, phone):
    return friend.post(f"{phone.game_url}claim/answer/", code=phone.code.lower(), allow="on")


@pytest.fixture
def phone(game):
    """Blue has let it in as Red."""
    phone = ask(game)
    assert say_yes(game.people[1], phone).status_code == 302
    return phone


def test_a_friend_lets_a_guest_in_hours_later_and_everyone_is_told(table, wait):
    game = table("TIP", players=3)
    red, blue, green = game.people
    page = soup(Person().get(game.url))
    assert "Is one of these you?" in page.select_one("#table").text
    assert [each["value"] for each in page.select("#table [form=claim]")] == ["1", "2", "3"]
    assert page.select_one("form#claim")["action"] == f"{game.url}claim/"

    phone = ask(game)
    assert phone.look()["you"] == ""
    wait(hours=20)
    assert phone.code in blue.look().text
    assert phone.code in text(blue.get("/games/"))
    assert "now and later" in text(blue.get(phone.link))
    assert phone.code not in text(Person().get(phone.link)) + Person().look(game.url).text
    say_yes(blue, phone)

    assert phone.get(phone.link).url == game.url
    assert (phone.look()["you"], red.look()["you"]) == ("1", "1")
    assert phone.move(phone.look().moves[0], 0).status_code == 302
    for person, who in ((red, "Blue"), (blue, "You"), (green, "Blue")):
        assert f"{who} let another browser play as Red" in person.look().text
    green.post(f"{phone.link}seen/")
    assert "another browser" not in green.look().text
    assert "another browser" in red.look().text


def test_the_lists_of_a_browser_that_was_let_in_have_those_games_and_no_others(game, phone, table):
    red, blue = game.people
    elsewhere = [table(people=[red, Person("Green")]), table(people=[red, blue], public="on")]
    for path in ("/", "/games/"):
        assert [link["href"] for link in soup(phone.get(path)).select(".games a")] == [game.url]
    version = soup(phone.get("/")).select_one("#lists")["data-version"]
    assert phone.get("/games/next/").url == game.url
    for moved, status, waiting in [(elsewhere[0], 204, "1"), (game, 200, "0")]:
        moved.step()
        assert phone.get(f"/games/changes/?version={version}").status_code == status
        assert soup(phone.get("/")).select_one("#waiting b").text == waiting


def test_a_yes_gives_the_circle_now_and_later_and_no_more(game, phone, table):
    red, blue = game.people
    later = table(people=[blue, red])
    assert phone.look(later.url)["you"] == "2"
    assert phone.post(f"{later.url}chat/", text="It is me").status_code == 302
    others = [
        table(people=[red, Person("Green")]),
        table(people=[red, blue, Person("Green")], players=3),
        table(people=[red, blue], public="on"),
        table(people=[red], bots=["easy"]),
    ]
    setup = play.Setup(in_tournament=True)
    in_tournament = play.start_between([red.player, blue.player], setup)
    for url in [in_tournament.url, *(each.url for each in others)]:
        assert phone.look(url)["you"] == ""
        assert phone.post(f"{url}resign/").status_code == 403
    for path in ("/me/code/", "/me/recovery-link/", "/me/tokens/new/", "/mail/all-games/"):
        assert phone.post(path).status_code == 403
    assert phone.post("/me/email/", email="thief@example.org").status_code == 403
    assert b"Red" not in b"".join(phone.get("/me/data.json").streaming_content)
    assert "/me/recover/t/" not in phone.get("/me/").text
    assert "would not have the games" in text(try_sign_up(phone, "Ada"))
    phone.create(name="Thief")
    assert (red.player.name, phone.look(game.url)["you"]) == ("Red", "1")
    assert "Your games with Blue" in text(phone.get("/"))


def test_it_plays_again_under_the_same_name(game, phone):
    blue = game.people[1]
    phone.resign()
    second = phone.post(f"{game.url}rematch/").url
    blue.join(second)
    blue.resign()
    third = blue.post(f"{second}rematch/").url
    phone.join(third, name="Thief")
    assert [str(seat) for seat in Game.objects.latest("pk").seats] == ["Blue", "Red"]
    assert (phone.look()["status"], Player.objects.count()) == ("playing", 2)


def test_it_joins_a_friends_new_link_as_the_same_person(game, phone):
    red, blue = game.people
    url = blue.create()
    assert "You play here as Red" in phone.look(url).text
    assert phone.post(f"{red.create()}cancel/").status_code == 403
    phone.join(url, name="Thief")
    assert (phone.look()["you"], red.look(url)["you"], Player.objects.count()) == ("2", "2", 2)
    assert soup(phone.get("/")).select(f"main a[href='{url}']")
    for other in (blue.create(players=3), blue.create(public="on"), Person("Green").create()):
        phone.join(other, name="Someone")
        assert red.look(other)["you"] == ""


def test_a_mails_pass_joins_a_friends_new_link_until_it_expires(game, monkeypatch):
    (red, blue), phone = game.people, Person()
    token = token_for(red.player, seat_purpose(game.id), timedelta(days=1))
    phone.client.cookies["passes"] = f"{game.id}:{token}"
    assert phone.post(f"{red.create()}cancel/").status_code == 403
    phone.join(url := blue.create(), name="Thief")
    assert (phone.look()["you"], red.look(url)["you"], Player.objects.count()) == ("2", "2", 2)
    later = time.time() + 86401
    monkeypatch.setattr(time, "time", lambda: later)
    assert phone.look()["you"] == ""


def test_notices_stay_out_of_the_way(game, phone, wait):
    red, blue = game.people
    assert not soup(phone.get(Person("Green").create())).select("#visitor-notice")
    wait(minutes=2)
    assert ["another browser" in each.look().text for each in (red, blue)] == [True, False]


def test_it_cannot_block_or_mute_for_the_guest(game, phone):
    game.people[1].post(f"{game.url}chat/", text="Hello")
    for act in ("block", "mute", "unmute"):
        assert phone.post(f"{game.url}{act}/", seat=2).status_code == 403
    assert phone.post(f"{game.url}chat/1/report/", block="on").status_code == 302
    assert not Block.objects.exists()


def test_nobody_waits_for_a_friend_who_has_gone(table):
    deleted, suspended = table(people=[Person(), sign_up(Person(), "Ada")]), table()
    players.erase(deleted.people[1].player)
    Player.objects.filter(name="Blue").update(barred_at=timezone.now())
    for game in (deleted, suspended):
        assert Person().post(f"{game.url}claim/", seat=1).status_code == 403


def test_only_another_player_in_their_own_browser_answers(game, phone, table):
    red, blue = game.people
    for_red, for_blue = ask(game), ask(game, 2)
    mailed = Person()
    mailed.client.cookies["passes"] = f"{game.id}:{token_for(blue.player, seat_purpose(game.id))}"
    for who in (red, for_red, mailed, table().people[0]):
        assert say_yes(who, for_red).status_code == 403
    assert say_yes(phone, for_blue).status_code == 403
    assert phone.post(f"{phone.link}seen/").status_code == 403
    assert blue.post(f"{game.url}claim/answer/", code="0000", allow="on").status_code == 422
    for_red.game_url = table(people=[blue, Person()]).url
    assert say_yes(blue, for_red).status_code == 422
    assert Claim.objects.allowed().count() == 1


def test_the_link_and_a_token_for_another_claim_open_nothing(game, phone):
    other = ask(game)
    token = other.client.cookies["passes"].value.partition(":")[2]
    other.client.cookies["passes"] = f"claim-{Claim.objects.allowed().get()}:{token}"
    assert other.look()["you"] == ""
    assert other.post(f"{phone.link}end/").status_code == 403


@pytest.mark.parametrize("ending", ["no", "time", "asker", "guest"])
def test_a_request_that_is_over_takes_no_yes(game, wait, ending):
    phone, (red, blue) = ask(game), game.people
    {
        "no": lambda: blue.post(f"{game.url}claim/answer/", code=phone.code),
        "time": lambda: wait(hours=24, seconds=1),
        "asker": lambda: phone.post(f"{phone.link}end/"),
        "guest": lambda: red.post(f"{phone.link}end/"),
    }[ending]()
    assert say_yes(blue, phone).status_code == 409
    assert "not been let in" in text(phone.get(phone.link))
    assert (phone.look()["you"], phone.code in blue.look().text) == ("", False)
    assert blue.player.claims_since is None
    tidy(timezone.now() + timedelta(days=8))
    assert not Claim.objects.exists()


@pytest.mark.parametrize(
    "ending", ["guest", "friend", "itself", "new link", "sign-up", "suspension", "block", "restore"]
)
def test_what_shuts_the_browser_out(game, phone, ending):
    red, blue = game.people
    assert soup(red.get("/me/")).select(f"a[href^='{phone.link}']")
    end = f"{phone.link}end/"
    {
        "guest": lambda: red.post(end),
        "friend": lambda: blue.post(end),
        "itself": lambda: phone.post(end),
        "new link": lambda: red.post("/me/recovery-link/"),
        "sign-up": lambda: sign_up(red, "Ada"),
        "suspension": lambda: Player.objects.filter(name="Red").update(barred_at=timezone.now()),
        "block": lambda: red.post(f"{game.url}block/", seat=2),
        "restore": lambda: rewinding.rewind(None),
    }[ending]()
    assert phone.look()["you"] == ""
    assert phone.post(f"{game.url}unblock/", seat=2).status_code == 403
    assert red.look()["you"] == ("" if ending == "suspension" else "1")


def test_a_friend_cannot_hide_a_yes_by_ending_it(game, phone):
    red, blue = game.people
    blue.post(f"{phone.link}end/")
    assert "Blue let another browser play as Red" in text(red.get("/"))


def test_it_stays_in_when_the_friend_signs_up(game, phone):
    sign_up(game.people[1], "Bea")
    assert phone.look()["you"] == "1"
    assert "Bea let another browser" in game.people[0].look().text


def test_it_goes_with_a_friend_who_leaves_a_waiting_table():
    red, blue = Person(), Person("Blue")
    blue.join(url := red.create(players=3))
    phone = Person()
    phone.post(f"{url}claim/", seat=1)
    blue.post(f"{url}claim/answer/", code=Claim.objects.get().code, allow="on")
    assert phone.look(url)["you"] == "1"
    blue.post(f"{url}leave/")
    assert phone.look(url)["you"] == ""


def test_seats_that_cannot_be_asked_for(table):
    ada, red = sign_up(Person(), "Ada"), Person()
    refused = [
        table(people=[ada, red]).url,
        table(public="on").url,
        table(bots=["easy"]).url,
        table(hotseat="on").url,
        Person().create(),
    ]
    for terms in ({"in_tournament": True}, {"rated": True}):
        refused.append((made := table()).url)
        Game.objects.filter(public_id=made.id).update(**terms)
    blocked = table()
    Block.objects.create(blocker=blocked.people[0].player, blocked=blocked.people[1].player)
    for url in (*refused, blocked.url):
        assert Person().post(f"{url}claim/", seat=1).status_code == 403, url
    game = table()
    assert Person().post(f"{game.url}claim/", seat=3).status_code == 422
    assert game.people[1].post(f"{game.url}claim/", seat=1).status_code == 409
    assert not Claim.objects.exists()


def test_a_stranger_cannot_reach_a_guest_by_a_challenge_or_the_queue(table):
    red, blue = table(public="on").people
    challenge = play.create(blue.player, "Blue", play.Setup(invited=[red.player]))
    from_the_queue = play.start_between([red.player, blue.player], play.Setup())
    for game in (challenge, from_the_queue):
        for seat in (1, 2):
            assert Person().post(f"{game.url}claim/", seat=seat).status_code == 403


def test_a_seat_in_an_offer_can_be_asked_for(game):
    blue = game.people[1]
    blue.resign()
    offer, phone = blue.post(f"{game.url}rematch/").url, Person()
    assert "Is one of these you?" in phone.look(offer).text
    assert Person().post(f"{offer}claim/", seat=1).status_code == 302
    link = phone.post(f"{offer}claim/", seat=2).url
    blue.post(f"{offer}claim/answer/", code=Claim.objects.latest("pk").code, allow="on")
    assert phone.get(link).url == offer
    assert not phone.look(offer).element.select("input[name=name]")
    phone.post(f"{offer}join/")
    assert phone.look(offer)["you"] == "2"


def test_asking_twice_makes_one_request_and_asking_is_limited(game):
    phone = ask(game)
    assert ask(game, phone=phone).code == Claim.objects.get().code
    tries = range(asking.ASKS_FOR_A_GUEST_FROM_ONE_PLACE.times)
    assert [Person().post(f"{game.url}claim/", seat=1).status_code for _ in tries][-1] == 429
    assert Person(REMOTE_ADDR="192.0.2.7").post(f"{game.url}claim/", seat=1).status_code == 302


def test_a_full_cookie_keeps_the_pass_that_a_friend_gave(game, phone):
    cookie, red = phone.client.cookies["passes"].value, game.people[0].player
    for number in range(passes.MAX_PASSES + 1):
        cookie = passes.with_seat(cookie, f"{number:016}", token_for(red, "another"))
    phone.client.cookies["passes"] = cookie
    assert (len(cookie.split("|")), phone.look()["you"]) == (passes.MAX_PASSES, "1")


def test_friends_are_sent_the_request_and_the_guest_the_yes(game):
    red, blue = game.people
    for number, person in enumerate(game.people):
        Device.objects.create(player=person.player, endpoint=f"https://example.org/{number}")

    def told(person):
        notices = Notice.objects.filter(delivery__player=person.player)
        return [(each.headline, each.url) for each in still_true(notices, person.player)]

    phone = ask(game)
    [(headline, url)] = told(blue)
    assert (headline, url.endswith(phone.link)) == ("Someone asks to play as Red", True)
    say_yes(blue, phone)
    assert (told(blue), told(red)) == ([], [("Blue let another browser play as Red", url)])


def test_open_tables_are_redrawn_and_a_claimant_shares_no_drawing(
    game, django_capture_on_commit_callbacks
):
    phone, blue = ask(game), game.people[1]
    path = f"{game.url}table/"
    assert "Live-Audience" in Person().get(path, htmx=True)
    assert "Live-Audience" not in phone.get(path, htmx=True)
    for act in (lambda: say_yes(blue, phone), lambda: blue.post(f"{phone.link}end/")):
        version = game.game.version
        with django_capture_on_commit_callbacks(execute=True):
            act()
        assert game.game.version > version


def test_a_move_looks_for_no_claim_once_its_player_has_seen_the_news(game, phone):
    red = game.people[0]
    red.post(f"{phone.link}seen/")
    move = red.look().moves[0]
    with CaptureQueriesContext(connection) as queries:
        assert red.move(move, 0, htmx=True).status_code == 200
    assert not [each for each in queries if "web_claim" in each["sql"]]


def test_a_program_answers_and_ends(game):
    phone = ask(game)
    red, blue = map(Program.acting_for, game.people)
    [claim] = blue.get("claims").json()["claims"]
    assert (claim["code"], claim["name"], claim["state"]) == (phone.code, "Red", "waiting")
    path = f"games/{game.id}/claim/answer"
    assert red.post(path, code=phone.code, allow=True).status_code == 403
    assert blue.post(path, code=phone.code, allow=True).json()["answered_by"] == "Blue"
    assert phone.look()["you"] == "1"
    assert red.post(f"claims/{claim['id']}/end").json()["state"] == "ended"
    assert (phone.look()["you"], red.get("claims").json()["claims"]) == ("", [])


def test_an_outsider_asks_on_the_circles_page_and_learns_no_game(game):
    url, phone = Circle.objects.get().get_absolute_url(), Person()
    page = phone.get(url)
    assert "Is one of these you?" in text(page)
    link = phone.post(soup(page).select_one("form#claim")["action"], seat=1).url
    seen = page.text + phone.get(link).text + phone.get(f"{url}claim/").text
    assert game.id not in seen + phone.client.cookies["passes"].value
    claim = Claim.objects.get()
    game.people[1].post(f"{game.url}claim/answer/", code=claim.code, allow="on")
    assert phone.get(link).url == url
    assert game.url in phone.get(url).text
    assert "Blue let another browser play as Red" in text(phone.get(url))
    phone.post(f"{url}chat/", text="Back again")
    assert "Back again" in text(game.people[1].get(url))
    assert phone.look(phone.post(f"{url}again/").url)["you"] == "1"


@pytest.mark.parametrize("first_to", [1, 2])
def test_a_mails_pass_follows_rematches_and_opens_no_other_game_with_them(table, first_to):
    game, phone = table(first_to=first_to), Person()
    red, blue = game.people
    phone.client.cookies["passes"] = f"{game.id}:{token_for(red.player, seat_purpose(game.id))}"
    other, url = table(people=[red, blue]), game.url
    for offers, accepts in ((phone, blue), (blue, phone)):
        played = Game.objects.find(url.split("/")[2])
        phone.post(f"{(played.match or played).url}resign/")
        following = offers.post(f"{url}rematch/").url
        url = accepts.post(f"{url}rematch/").url
        assert (url, phone.look(url)["status"]) == (following, "playing")
        assert str(Game.objects.latest("pk").seat(int(phone.look(url)["you"]))) == "Red"
    assert phone.look(other.url)["you"] == ""
    blue.post(f"{other.url}resign/")
    assert phone.post(f"{blue.post(f'{other.url}rematch/').url}cancel/").status_code == 403


def test_a_mails_pass_hears_nothing_from_before_its_game(table):
    before, phone = table(), Person()
    red, blue = before.people
    blue.post(f"{before.url}chat/", text="An old secret")
    game = table(people=[red, blue])
    blue.post(f"{game.url}chat/", text="Your move")
    phone.client.cookies["passes"] = f"{game.id}:{token_for(red.player, seat_purpose(game.id))}"
    let_in = ask(game)
    say_yes(blue, let_in)
    for path in (f"{game.url}chat/", f"{game.url}chat/lines/"):
        for reader, hears_all in ((phone, False), (red, True), (let_in, True)):
            page = reader.get(path).text
            assert ("Your move" in page, "An old secret" in page) == (True, hears_all)


def test_strangers_from_the_queue_are_marked_as_guests_and_not_asked_after():
    for name in ("Red", "Blue"):
        (player := Person(name)).post("/play/", name=name)
    for _game_of_the_match in range(2):
        game = Game.objects.latest("pk")
        assert [seat.is_marked_as_guest for seat in game.seats] == [True, True]
        assert "Is one of these you?" not in Person().look(game.url).text
        player.post(f"{game.url}resign/")
    assert game.number == 2


def test_an_asker_who_comes_back_is_shown_their_request(game):
    phone = ask(game)
    for path in (game.url, f"{game.url}claim/", Circle.objects.get().get_absolute_url()):
        page = soup(phone.get(path))
        assert page.find("a", string="See the request")["href"] == phone.link
        assert "Is one of these you?" not in page.text
