import tracemalloc
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from games import play
from games.exports import faces
from games.exports.views import records
from games.models import Game, Move, Seat
from games.models.player import Challengers, Player
from games.play import archive, importing, players
from games.play.audit import audit
from games.record import MAX_BYTES, UnverifiedRecord, read, replay, verify
from games.registry import personal_data
from tests.people import soup
from tests.record.examples import CANCELLED, CLEAN, IN_PLAY, REWRITTEN, TYPED, one, played, without


def download(visitor, url):
    response = visitor.get(f"{url}record.txt")
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    return response.content.decode()


def paste(visitor, text):
    return visitor.post("/games/import/", record=text)


def upload(visitor, content, **fields):
    return visitor.post("/games/import/", file=SimpleUploadedFile("game.txt", content), **fields)


def alert(response):
    return soup(response).select_one("[role=alert]").get_text()


def test_the_published_example_is_what_the_site_writes(person, monkeypatch):
    monkeypatch.setattr("games.dice.new_secret", lambda: bytes(range(32)))
    people = [person("Red"), person("Blue")]
    url = people[0].create(nonce="a1")
    people[1].join(url, nonce="b2")
    Game.objects.update(started_at=datetime(2026, 12, 25, 23, 59, tzinfo=UTC))
    for turn, entry in enumerate(one(CLEAN).entries):
        if turn == 5:
            assert download(person(), url) == IN_PLAY
        people[entry.seat - 1].move(str(entry.move), turn)
    assert download(person(), url) == CLEAN


def test_the_secret_stays_on_the_server_until_the_game_is_over(table):
    game = table()
    game.step(2)
    for path in (
        f"{game.url}record.txt",
        f"{game.url}dice/",
        "/games/records.txt",
        "/me/data.json",
    ):
        response = game.mover.get(path)
        text = response.getvalue().decode()
        assert game.game.commitment in text
        assert game.game.secret not in text


def test_leaving_shows_a_roll_only_on_your_own_turn(table):
    game = table("TIP HOP", players=4)
    game.seated(3).resign()
    game.seated(1).resign()
    Game.objects.update(deadline=timezone.now() - timedelta(seconds=1))
    play.time_out(game.id)
    text = download(game.people[0], game.url)
    assert text.endswith('[Winners "4"]\n\n1. P3: RESIGN\n2. P1 TIP: RESIGN\n3. P2 HOP: TIMEOUT\n')
    verify(one(text))


def test_a_game_that_only_bots_are_left_in_verifies(table):
    game = table(players=3, bots=["easy", "easy"])
    game.people[0].resign()
    record = one(download(game.people[0], game.url))
    assert (record.ended, record.bots, record.players[1]) == ("deserted", (2, 3), "Easy bot 1")
    verify(record)


@pytest.mark.parametrize("end", [play.expire, None])
def test_a_game_that_never_began_verifies_once_it_is_over(person, end):
    red, blue, green = person('R"e\\d  “”'), person("Blue"), person("李")
    red.create()
    blue.create()
    Player.objects.update(challengers=Challengers.ANYONE)  # Else Red would be seated as "Guest".
    game = play.create(red.player, red.name, play.Setup(players=4, invited=[blue.player]))
    url = game.get_absolute_url()
    green.join(url)
    with pytest.raises(UnverifiedRecord, match="no secret"):
        verify(one(download(red, url)))
    end(game.public_id) if end else red.post(f"{url}cancel/")
    record = one(download(red, url))
    assert (record.players, record.ended) == ((red.name, "李"), "expired" if end else "cancelled")
    verify(record)


def test_all_your_games_come_once_each_and_nobody_elses(person, table, monkeypatch):
    monkeypatch.setattr(archive, "GAMES_AT_ONCE", 2)
    red = person("Red")
    urls = [red.create(), red.create(hotseat="on"), table(people=[red, person("Blue")]).url]
    red.resign()
    table()
    response = red.get("/games/records.txt")
    assert response.streaming
    assert [str(each) for each in read(response.getvalue())] == [download(red, u) for u in urls]
    assert person().get("/games/records.txt").getvalue() == b""


@pytest.mark.parametrize("path", ["/games/records.txt", "/me/data.json"])
def test_a_download_of_many_games_takes_no_more_memory_than_one_of_few(person, monkeypatch, path):
    monkeypatch.setattr(archive, "GAMES_AT_ONCE", 5)
    monkeypatch.setattr(personal_data, "ROWS_AT_ONCE", 5)
    red, record = person(), played(3, leaving=0)
    record = replace(record, entries=record.entries[:20], winners=None, secret=None)
    red.create()

    def peak_with(more):
        for _ in range(more):
            importing.store(red.player, record, replay(record))
        Seat.objects.update(player=red.player)
        tracemalloc.start()
        try:
            size = sum(map(len, red.get(path)))
            return size, tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak_with(0)
    (small, few), (large, many) = peak_with(10), peak_with(70)
    assert large > 5 * small
    assert many < 2 * few


def test_a_pasted_record_can_be_replayed_and_downloaded_again(person):
    red = person()
    url = paste(red, CLEAN)["Location"]
    assert (red.look(url)["status"], red.look(url)["winners"]) == ("finished", "2")
    third = red.look(f"{url}turns/3/")
    assert third.rows == {"house": "<L MS", "1": "L> M> S>", "2": "LSM"}
    assert (third["roll"], third["to-move"]) == ("SWAP", "2")
    assert download(red, url) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        without("Date", text=TYPED),
        without("Commitment", "Nonces", text=IN_PLAY),
        TYPED.replace("P2 DIG: DIG house LMS", "P1: RESIGN"),
        TYPED.replace('"2"', '"1"').replace("P2 DIG: DIG house LMS", "P2: RESIGN"),
    ],
    ids=["won", "undated", "unfinished", "left out of turn", "left before rolling"],
)
def test_a_typed_game_is_marked_as_unverified_and_every_page_of_it_opens(person, solved, text):
    red = person()
    url = upload(red, text.encode("utf-16"))["Location"]
    assert "dice unverified" in red.get(url).text
    assert "cannot be verified" in red.get(f"{url}dice/").text
    for page in ("moves/", "review/", "turns/0/", "turns/5/"):
        assert red.get(url + page).status_code == 200, page
    assert download(red, url) == text
    assert [fault for _, fault in audit()] == [None]


def test_an_import_counts_for_nothing(person):
    red = person("Red")
    url = paste(red, CLEAN)["Location"]
    assert not red.player.seats.exists()
    assert url not in red.get("/games/").text
    assert faces.of_site().total == 0
    assert red.join(url).status_code == 409
    assert not Seat.objects.exclude(result="", player=None).exists()


def test_a_file_of_many_games_is_listed_without_those_that_have_no_turns(person):
    red = person()
    response = upload(red, (CLEAN + CANCELLED + TYPED.replace("Red", "<b>")).encode())
    page = soup(red.get(response["Location"]))
    assert "2 games were imported. 1 game was skipped, because it has no turns." in page.get_text()
    assert [b.get_text() for b in page.select(".imports b")] == ["<b> and Blue", "Red and Blue"]
    assert not soup(person().get("/games/import/")).select(".imports")


def test_a_refused_record_stays_in_the_form_and_no_game_of_it_is_stored(person):
    text = TYPED + "\n" + CLEAN.replace("2. P2 SWAP", "2. P2 WILD")
    response = paste(person(), text)
    assert response.status_code == 422
    assert alert(response) == "Line 24: The dice roll SWAP here, but the record says WILD."
    assert soup(response).textarea.get_text().strip() == text.strip()
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("content", "fields", "status", "cause"),
    [
        (b"", {}, 422, "no record here"),
        (b"\x89PNG\r\n\x1a\n\0\0", {}, 422, "not UTF-8"),
        (CLEAN.replace("Blue", "B\u202elue").encode(), {}, 422, "Line 4: A name"),
        (CANCELLED.encode(), {}, 422, "no turns"),
        (CLEAN.encode(), {"record": CLEAN}, 422, "Either paste"),
        (CANCELLED.encode() * 501, {}, 422, "At most 500 games"),
        (CLEAN.encode().ljust(MAX_BYTES + 1), {}, 413, "1 MiB"),
    ],
    ids=["empty", "picture", "reversing name", "no turns", "both", "too many", "too large"],
)
def test_a_file_that_cannot_be_imported_is_refused_with_the_cause(
    person, content, fields, status, cause
):
    response = upload(person(), content, **fields)
    assert response.status_code == status
    assert cause in alert(response)


def test_an_empty_form_or_a_long_paste_is_refused(person):
    assert person().post("/games/import/").status_code == 422
    assert paste(person(), CLEAN + "ż" * (MAX_BYTES // 2)).status_code == 413


def test_the_longest_game_in_the_largest_file_is_imported(person):
    text = str(played(3, leaving=0, endless=True))
    red = person()
    url = upload(red, text.encode().ljust(MAX_BYTES))["Location"]
    assert download(red, url) == text


@pytest.mark.parametrize(("limit", "size"), [("IMPORTS", 0), ("LARGE_IMPORTS", 100_000)])
def test_importing_is_rate_limited(person, settings, monkeypatch, limit, size):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(records, limit, replace(getattr(records, limit), times=1))
    assert [paste(person(), CLEAN.ljust(size)).status_code for _ in range(2)] == [302, 429]


def test_only_an_import_can_be_removed_and_only_by_its_importer(person, table):
    red, blue = person("Red"), person("Blue")
    game = table(people=[red, blue])
    url = paste(red, CLEAN)["Location"]
    assert blue.post(f"{url}remove/").status_code == 403
    assert red.post(f"{game.url}remove/").status_code == 403
    assert red.post(f"{url}remove/").status_code == 302
    assert red.get(url).status_code == 404
    assert (Game.objects.get(), Move.objects.count()) == (game.game, 0)


def test_imports_go_when_their_importer_is_erased(person):
    red = person()
    paste(red, CLEAN)
    kept = red.create()
    players.erase(red.player)
    assert Game.objects.get().get_absolute_url() == kept


def test_skipped_games_are_counted_beside_a_single_import_too(person):
    red = person()
    page = red.get(paste(red, CANCELLED + CLEAN + CANCELLED)["Location"])
    assert "1 game was imported. 2 games were skipped" in page.text


@pytest.mark.parametrize(
    ("bots", "levels"),
    [
        (["Medium computer"], ["medium"]),
        (["Easy bot 1", "Strong computer", "Easy bot 2"], ["easy", "perfect", "easy"]),
        (["DeepTree", "Easy computer"], ["", ""]),
    ],
)
def test_an_import_keeps_its_bots(person, bots, levels):
    text = str(played(4, ["Red", *bots], bots=tuple(range(2, len(bots) + 2)), leaving=0))
    red = person()
    assert download(red, paste(red, text)["Location"]) == text
    assert [seat.bot for seat in Game.objects.get().seats] == ["", *levels]
    assert [fault for _, fault in audit()] == [None]


def test_an_imported_name_loses_its_pile_of_accents(person):
    paste(person(), CLEAN.replace("Red", "Z" + "\u0301" * 30))
    assert Game.objects.get().seat(1).name == "Z\u0301\u0301"


@pytest.mark.parametrize("character", ['"', "<", "&", "'", "😀"])
def test_the_answer_to_a_refused_paste_is_about_its_size_at_most(person, character):
    response = paste(person(), character * (MAX_BYTES // len(character.encode())))
    assert response.status_code == 422
    assert len(response.content) < 1.3 * MAX_BYTES
    assert ("too long to show here again" in response.text) == (character in "<&")


def test_a_refused_paste_stays_text(person):
    text = "</textarea><script>x</script> &lt;L"
    assert soup(paste(person(), text)).textarea.get_text().strip() == text


def test_two_versions_of_one_game_are_refused_together_and_warned_of_apart(person):
    def import_as(importer, text):
        return importer.client.post("/games/import/", {"record": text}, follow=True)

    red, warning = person(), "differs from one with the same dice"
    both = import_as(red, CLEAN + REWRITTEN)
    assert (both.status_code, Game.objects.count()) == (422, 0)
    assert "has the same commitment" in both.text
    assert warning not in import_as(red, CLEAN).text + import_as(red, CLEAN).text
    assert warning in import_as(red, REWRITTEN).text
    assert warning not in import_as(person("Blue"), REWRITTEN).text
