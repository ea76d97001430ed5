import csv
from codecs import BOM_UTF8
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from games import changes, record
from games.models import Game
from games.play.setup import DAY
from games.tournaments import entering
from games.tournaments.downloads import as_text
from games.tournaments.models import Tournament
from games.web.fragments import AUDIENCE_HEADER, VERSION_HEADER
from tests.people import Table, soup
from tests.test_polish import NAMES, POLISH, foreign_words, walk
from tests.tournaments.events import text


def preset(reader, query=""):
    """The fields that a browser would send."""
    form = soup(reader.get(f"/tournaments/new/{query}")).select_one("#plan")
    sent = form.select("input[type=hidden], input[checked]")
    fields = {each["name"]: each["value"] for each in sent}
    for select in form.select("select"):
        option = select.select_one("[selected]") or select.option
        fields[select["name"]] = option.get("value", option.text)
    return fields | {"name": "Friday"}


def leads_to(reader, night):
    return soup(reader.get(night.url)).select_one("#you")["data-leads-to"]


def test_the_two_presets_need_only_a_name_and_say_how_long_they_take(person):
    host = person()
    assert "45 minutes" in text(host.get("/tournaments/new/"), "#estimate")
    assert "1 hour 40 minutes" in host.get("/tournaments/new/?rounds=9", htmx=True).text
    assert "With 8 entrants" in text(host.get("/tournaments/new/?system=round-robin"))
    assert host.post("/tournaments/new/", **preset(host), estimate="").status_code == 200
    for query in ("", "?system=round-robin"):
        assert host.post("/tournaments/new/", **preset(host, query)).status_code == 302
    fields = "system", "first_to", "clock", "deadline", "listed", "rated"
    assert list(Tournament.objects.order_by("pk").values_list(*fields)) == [
        ("swiss", 2, 30, None, False, False),
        ("round-robin", 1, DAY, 14 * DAY, False, False),
    ]
    assert soup(host.get(Tournament.objects.first().url)).select("#start, #join, .qr")


def test_a_start_is_typed_in_the_organisers_zone_and_a_bad_one_loses_nothing(person):
    host, day = person(), (timezone.now() + timedelta(days=2)).date()
    for wrong in ("soon", "0001-01-01T00:00", "2001-01-01T10:00"):
        answer = host.post("/tournaments/new/", **preset(host) | {"starts_at": wrong})
        assert (answer.status_code, soup(answer).select_one("#name")["value"]) == (422, "Friday")
    fields = preset(host) | {"starts_at": f"{day}T19:30", "utc_offset": 60}
    page = soup(host.get(host.post("/tournaments/new/", **fields)["Location"]))
    shown = datetime.fromisoformat(page.select_one(".stage time[data-local]")["datetime"])
    assert shown == datetime(day.year, day.month, day.day, 18, 30, tzinfo=UTC)


def test_only_listed_tournaments_and_your_own_are_in_the_list(event, person):
    ann = person("Ann")
    event(name="Open night", listed=True), event(name="Secret", people=[ann]), event(name="Other")
    for reader, names in [(person(), ["Open night"]), (ann, ["Secret", "Open night"])]:
        assert [each.text for each in soup(reader.get("/tournaments/")).select(".list b")] == names


def test_a_rated_tournament_sends_a_guest_to_log_in_and_its_games_are_rated(event, person, member):
    night, guest = event(rated=True, people=[member("ada"), member("bob")]), person()
    assert soup(guest.get(night.url)).select_one("#you a.primary")["href"].endswith(night.url)
    assert guest.post(f"{night.url}join/", name="Sam").status_code == 403
    assert night.start().game(night.pairing_of(1)).rated


def test_the_page_takes_an_entrant_to_their_table_once_and_the_table_leads_back(event, person):
    ann = person("Ann")
    night = event(3, people=[ann], first_to=2)
    assert leads_to(ann, night) == ""
    game = night.start().game(night.pairing_of(1))
    way = leads_to(ann, night)
    assert soup(ann.get(night.url)).select_one("noscript meta")["content"] == f"0; url={way}"
    assert person().get(way)["Location"] == night.url
    assert ann.get(way)["Location"] == game.url
    assert leads_to(ann, night) == ""

    night.lose(1)
    assert soup(ann.get(game.url)).select_one("#to-tournament[data-returns]")["href"] == night.url
    assert night.id not in person().get(game.url).text


def test_an_entrants_buttons(event, person):
    ann = person("Ann")
    night = event(3, people=[ann]).start()
    assert ann.post(f"{night.url}sit-out/", round=1).status_code == 409
    ann.post(f"{night.url}sit-out/", round=2)
    assert "You sit out round 2" in text(ann.get(night.url), "#you")
    ann.post(f"{night.url}withdraw/")
    assert "You have withdrawn" in text(ann.get(night.url), "#you")
    ann.post(f"{night.url}join/")
    assert (night.entrant(1).presence, night.entrant(1).sits_out_round) == ("playing", None)


def test_the_page_says_why_each_tie_fell_and_the_crosstable_opens_each_match(event, person, wait):
    night = event(4, rounds=2, first_to=2).start().play_out(wait)
    page = soup(person().get(night.url))
    reasons = [each.text for each in page.select(".why")]
    assert [bool(each) for each in reasons] == [False, True, False, False]
    assert page.select_one(".podium .place-1 bdi").text == "P1"
    cells = soup(person().get(f"{night.url}crosstable/")).select(".crosstable td a")
    assert sorted(cell["href"] for cell in cells) == sorted(
        2 * [p.url for p in night.state.pairings]
    )
    assert person().get(cells[0]["href"]).status_code == 200


def test_before_the_start_the_page_says_how_far_this_field_can_go(event, person):
    night = event(4, rounds=4, first_to=2, pause=30)
    assert "35 minutes. Nobody meets twice" in text(person().get(night.url), "#expected")
    assert text(person().get(night.url), "#expected").endswith("round 3.")
    night.enter()
    assert text(person().get(night.url), "#expected") == "Expected length: 45 minutes."
    assert not soup(person().get(event(1, system="round-robin").url)).select("#expected")


def test_a_no_show_is_named_and_sits_out_only_until_the_end(event, person, wait):
    people = [person("Ann"), person("Bea")]
    night = event(people=people, rounds=2, pause=600).start()
    pairing = night.pairing_of(1)
    absent = pairing.entrants[night.game(pairing).to_move - 1]
    winner = people[pairing.opponent_of(absent.number).number - 1]
    winner.get(night.game(pairing).url)
    wait(seconds=60)
    page = winner.get(night.work().url)
    assert text(page, ".pairing .side:not(.winner)") == f"{absent.name} Did not come"
    assert "Your opponent did not come." in text(page, "#you")
    assert "Sitting out" in text(page, ".standings")
    night.act("end")
    assert "Sitting out" not in text(winner.get(night.url), ".standings")


def test_the_crosstable_shows_a_late_half_point_and_a_round_its_rulings(event, person):
    night = event(4).start()
    night.enter()
    night.act("rounds/1/tables/1", winner=1, reason="Went home")
    assert "P5 ½ ½ Late" in text(person().get(f"{night.url}crosstable/"), ".crosstable")
    night.play_round()
    assert "Went home" in text(person().get(f"{night.url}rounds/1/"))
    assert "Went home" not in text(person().get(f"{night.url}rounds/2/"))


def test_a_late_joiner_is_told_that_this_round_goes_on_without_them(event, person):
    night, ann = event(4).start(), person("Ann")
    ann.post(f"{night.url}join/", name="Ann")
    assert "You have no match in round 1." in text(ann.get(night.url), "#you")


def test_there_is_no_podium_if_nobody_scored(event, person):
    night = event(4).start()
    night.act("end")
    assert night.tournament.finished
    assert not soup(person().get(night.url)).select(".podium")


def test_everyone_shares_one_drawing_and_a_result_wakes_only_its_two_entrants(
    event, person, monkeypatch, django_capture_on_commit_callbacks
):
    ann = person("Ann")
    night = event(5, people=[ann]).start()
    for path in ("board/1/", "screen/now/"):
        answers = [who.get(f"{night.url}{path}", htmx=True) for who in (ann, night.host, person())]
        assert len({(each.content, each[AUDIENCE_HEADER]) for each in answers}) == 1
        assert not any(each.cookies for each in answers)
        again = ann.get(f"{night.url}{path}?version={answers[0][VERSION_HEADER]}", htmx=True)
        assert again.status_code == 204
    assert AUDIENCE_HEADER not in ann.get(f"{night.url}you/", htmx=True)

    heard, pairing = [], night.pairing_of(1)
    night.lose(1)
    monkeypatch.setattr(changes, "listeners", [heard.append])
    with django_capture_on_commit_callbacks(execute=True):
        night.work()
    topics = {each.topic.removeprefix(f"tournament:{night.id}") for each in heard}
    assert topics == {"", *(f":{number}" for number in pairing.numbers)}


def test_no_page_makes_a_query_an_entrant(event, person):
    def queries(size):
        ann = person("Ann")
        night = event(size, people=[ann]).start().play_round()
        # The dice decide whether it is Ann's turn, which would add two queries to each page.
        Game.objects.update(waiting_for=None)
        with CaptureQueriesContext(connection) as made:
            for path in ("", "screen/", "crosstable/", "rounds/1/", "standings.csv"):
                assert ann.get(f"{night.url}{path}").status_code == 200
        return len(made)

    assert queries(15) <= queries(5)


def test_the_projector_shows_the_code_then_play_then_the_break_then_the_podium(event, person, wait):
    night = event(14, rounds=2, first_to=2, pause=60)

    def screen():
        return soup(person().get(f"{night.url}screen/"))

    assert person().get(screen().select_one("#large-qr")["src"])["Content-Type"] == "image/svg+xml"
    night.start()
    before = screen().select_one("#screen")["data-version"]
    Table(night.game(night.pairings()[0]).url, []).step()
    assert screen().select_one("#screen")["data-version"] != before
    assert len(screen().select(".screen-table")) == 3
    ranked, paired = set(), set()
    for _ in range(2):
        ranked |= {each.text for each in screen().select(".ranking bdi")}
        paired |= {each.text for each in screen().select(".pairing bdi")}
        wait(seconds=8)
    assert len(ranked) == len(paired) == 14
    night.play_round()
    assert screen().select_one(".countdown").text == "1:00"
    wait(seconds=60)
    assert night.play_out(wait).tournament.finished
    assert screen().select(".podium li")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\u200b @SUM(A1)", "'\u200b @SUM(A1)"),
        ("＋2", "'＋2"),
        ("-A1", "'-A1"),
        ("007", "'007"),
        ('a;"=B1', "a;'\"=B1"),
        ("a,=B1", "a,'=B1"),
        (",5", "',5"),
        ("Jan 2", "'Jan 2"),
        ("Janet 2", "Janet 2"),
        ("Żaneta, A-B", "Żaneta, A-B"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    assert as_text(name) == cell


def test_the_standings_and_every_game_can_be_downloaded(event, person, wait):
    night = event(1, people=[person('=A1,"x"')], rounds=1, first_to=2).start()
    while not night.pairing_of(1).outcome:
        Table(night.game(night.pairing_of(1)).url, []).play_out()
    night.play_out(wait)
    table = person().get(f"{night.url}standings.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(StringIO(table)))
    assert {row["name"] for row in rows} == {'\'=A1,"x"', "P2"}
    assert [(row["rank"], row["points"]) for row in rows] == [("1", "1"), ("2", "0")]
    records = list(record.read(person().get(f"{night.url}records.txt").getvalue()))
    assert len(records) == sum(map(int, night.pairing_of(1).scores))


def test_the_standings_file_suits_a_polish_spreadsheet(event, person):
    night = event(people=[person(name) for name in ("Żaneta; 1", "Prawda", "maj 3")]).start()
    night.enter()
    with translation.override("en"):  # The request leaves its language active.
        answer = person(headers=POLISH).get(f"{night.url}standings.csv")
    assert answer.content.startswith(BOM_UTF8)
    assert "Accept-Language" in answer["Vary"]
    rows = list(csv.DictReader(StringIO(answer.content.decode("utf-8-sig")), delimiter=";"))
    assert {row["name"] for row in rows} == {"Żaneta; 1", "'Prawda", "'maj 3", "P4"}
    assert sorted(row["points"] for row in rows) == ["0", "0", "0,5", "1"]
    assert {row["skill"] for row in rows} == {"0,5"}


def test_a_profile_shows_the_place_but_a_private_link_only_to_its_owner(
    event, member, person, wait
):
    ada = member("ada")
    night = event(2, people=[ada], system="round-robin").start().play_out(wait)
    assert "Friday" in text(ada.get("/players/ada/"))
    assert night.id in ada.get("/players/ada/").text
    public = person().get("/players/ada/")
    assert "Place 1 of 3" in text(public)
    assert night.id not in public.text


def test_mail_tells_only_those_who_are_away(event, person, subscribe, mail_after, wait):
    here, away = person("Ann"), person("Bea")
    night = event(people=[here, away])
    subscribe(here), subscribe(away)
    here.get(leads_to(here, night.start()))
    wait(seconds=5)
    night.work().work()
    [letter] = mail_after()
    assert letter.subject == "Your tournament match against Ann has begun"


def test_every_page_is_polish(event, person, wait):
    poles = [person(name, headers=POLISH) for name in NAMES[:3]]
    try:
        night = event(people=poles, name="Turniej", first_to=2, rounds=2, deadline=DAY)
        night.act("share", entrant=1)
        night.organiser.name = NAMES[3]
        night.organiser.save()
        pages = []

        def read():
            for reader in (poles[0], poles[1], person(headers=POLISH)):
                seen = walk(reader, night.url, "/tournaments/", within="/tournaments/")
                pages.extend((path, html) for path, _, html in seen)

        read()
        night.start().act("rounds/1/tables/1", winner=1, reason="Turniej")
        entering.withdraw(night.id, night.player(2))
        read()
        night.play_out(wait)
        read()
        assert {path: found for path, html in pages if (found := foreign_words(html))} == {}
    finally:
        translation.deactivate()
