import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import polib
import pytest
from bs4 import BeautifulSoup
from django.core import mail
from django.template import Context, Template
from django.urls import resolve
from django.utils import translation
from django.utils.translation import trans_real

from games.drawing import words
from games.rules import Face, Move, Trio
from tests.accounts.steps import mailed_path, recovery_path, sign_up, text, try_sign_up
from tests.people import soup

ROOT = Path(__file__).parent.parent
CATALOGUE = Path("games/locale/pl/LC_MESSAGES/django.po")
POLISH = {"Accept-Language": "pl-PL,pl;q=0.9,en;q=0.8"}
SAME_IN_ANY_LANGUAGE = {"treehouse", "online", "api", "utc"}
NAMES = ("Żaneta", "Łucja", "Józef", "Michał")
SPOKEN = ("aria-label", "alt", "title", "placeholder", "data-done", "data-text", "data-offline")


@pytest.fixture
def poles(person):
    return [person(name, headers=POLISH) for name in NAMES]


def words_in(prose):
    prose = re.sub(r"https?://\S+|\S+@\S+|%\(\w+\)s", " ", prose)
    return set(re.findall(r"\b[^\W\d_]{2,}\b", prose.lower()))


def words_read_on(html):
    """All that is shown or spoken, but for notation and code."""
    page = BeautifulSoup(html, "html.parser")
    for element in page.select("code, pre, textarea, [lang=en]:not(html)"):
        element.decompose()
    labels = [element[name] for name in SPOKEN for element in page.select(f"[{name}]")]
    previews = page.select("meta[name=description], meta[property$=title], [property$=description]")
    return words_in(" ".join([page.get_text(" "), *labels, *(m["content"] for m in previews)]))


@cache
def polish_words():
    """Those of our translations, Django's and allauth's, and the names of the players here."""
    translated = " ".join(text for _, text in trans_real.translation("pl")._catalog.items())
    return words_in(f"{translated} {' '.join(NAMES)}") | SAME_IN_ANY_LANGUAGE | {"english"}


def foreign_words(html):
    return words_read_on(html) - polish_words()


def walk(reader, *paths, within="/"):
    """Follows links, to each kind of page once a game. Yields each path, view and page."""
    queue, seen = list(paths), set()
    while queue:
        path = queue.pop(0)
        address = urlsplit(path)
        route = resolve(address.path)
        fields = frozenset(re.findall(r"(\w+)=[^&]", address.query))
        if (kind := (route.route, route.kwargs.get("game_id"), fields)) in seen:
            continue
        seen.add(kind)
        response = reader.get(path)
        if response["Content-Type"].startswith("text/html") and response.content:
            yield path, route.url_name, response.content
            links = soup(response).select(f"a[href^='{within}']:not([href^='/api/'])")
            queue += [link["href"] for link in links]


@pytest.mark.search
def test_every_word_on_the_way_through_the_site_is_polish(poles, person, table, solved):
    account, guest, third, fourth = poles
    sign_up(account, account.name)
    finished = table(people=[account, guest], public="on")
    account.post(f"{finished.url}chat/", text="Wygrywasz")
    finished.play_out()
    guest.post(f"{finished.url}rematch/")
    table("WILD", players=4, people=poles, clock=86400, public="on")
    table("DIG", people=[account], bots=["easy"])
    third.create(public="on")
    account.post("/games/import/", record=account.get(f"{finished.url}record.txt").content.decode())
    newcomer = person(headers=POLISH)

    starts = {account: ["/", f"{finished.url}chat/"], guest: ["/", f"{finished.url}chat/"]}
    starts[newcomer] = ["/", recovery_path(fourth), f"/players/{account.name}/"]
    pages = [page for reader, paths in starts.items() for page in walk(reader, *paths)]

    assert {path: found for path, _, html in pages if (found := foreign_words(html))} == {}
    assert {view for _, view, _ in pages} >= {
        *("home", "game", "turn", "moves", "resign", "lesson", "rules", "history", "new-game"),
        *("review", "try-again", "hint", "analysis", "profile", "check-dice", "faces", "import"),
        *("lobby", "leaderboard", "challenge", "chat", "report", "blocks", "me", "recover"),
        *("notices", "vacation", "account_login", "account_signup", "account_delete"),
    }


def test_the_walk_notices_english(person):
    assert {"pyramids", "skip", "quick"} <= foreign_words(person().get("/").content)


def unmarked_words(source):
    source = re.sub(r"{% blocktranslate.*?{% endblocktranslate %}", " ", source, flags=re.S)
    source = re.sub(r"{% block (layout|body_class|preview_image) %}.*?{% endblock %}", " ", source)
    source = re.sub(r"{%.*?%}|{{.*?}}|{#.*?#}", " ", source)
    return words_read_on(f"<html>{source}</html>") - SAME_IN_ANY_LANGUAGE


def test_no_branch_of_any_template_has_unmarked_text():
    assert unmarked_words('{% if a %}<p title="Two">One {% translate "Six" %}') == {"one", "two"}
    templates = ROOT / "templates"
    for_programmers = {templates / "api/docs.html", templates / "api/_rows.html"}
    paths = {*templates.rglob("*.html"), *templates.rglob("*.txt")} - for_programmers
    found = {path: unmarked_words(path.read_text("utf-8")) for path in paths}
    assert len(found) > 50
    assert {path: left for path, left in found.items() if left} == {}


@pytest.mark.parametrize(
    "fields",
    [
        {"username": ""},
        {"email": "nie adres"},
        {"password2": "inne"},
        {"password1": "123", "password2": "123"},
    ],
)
def test_the_complaints_of_django_and_allauth_are_polish(poles, fields):
    response = try_sign_up(poles[0], **{"username": "Żaneta", **fields})
    assert soup(response).select(".errorlist li")
    assert foreign_words(response.content) == set()


def test_error_pages_are_polish(poles, table):
    game = table(people=poles[:2])
    for response in (poles[0].get("/nigdzie/"), poles[1].move("PASS", 0), poles[2].join(game.url)):
        assert response.status_code >= 400
        assert foreign_words(response.content) == set()


def test_account_mail_and_its_pages_are_polish(poles):
    sign_up(poles[0], "Żaneta", email="zaneta@example.org")
    pages = [poles[0].get(mailed_path())]
    poles[0].post(mailed_path())
    poles[1].post("/accounts/password/reset/", email="zaneta@example.org")
    pages.append(poles[1].client.get(mailed_path(), follow=True))
    assert len(mail.outbox) == 2
    assert words_in(" ".join(f"{m.subject} {m.body}" for m in mail.outbox)) <= polish_words()
    assert [foreign_words(page.content) for page in pages] == [set(), set()]


def test_game_mail_follows_the_switch(person, table, subscribe, mail_after):
    reader = person("Żaneta")
    subscribe(reader, "zaneta@example.org")
    game = table("TIP SWAP SWAP", people=[reader, person("Józef")], clock=3 * 86400)
    game.step(2)
    reader.post("/language/", language="pl")
    translation.deactivate()
    [letter] = mail_after(minutes=2)
    assert letter.subject == "Twój ruch: ty kontra Józef"
    assert words_in(letter.text) <= polish_words()
    assert foreign_words(letter.html) == set()


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("pl-PL,en;q=0.8", "pl"), ("de,pl;q=0.5", "pl"), ("en-GB,pl;q=0.5", "en"), ("de", "en")],
)
def test_the_browser_chooses_the_language(person, accepted, language):
    response = person(headers={"Accept-Language": accepted}).get("/rules/")
    assert soup(response).html["lang"] == language
    assert soup(response).h1.text == {"pl": "Zasady", "en": "Rules"}[language]
    assert "Accept-Language" in response["Vary"]


def test_the_switch_overrules_the_browser_and_stays_on_the_page(poles):
    reader = poles[0]
    for label, sentence in (("English", "Two sets of rules"), ("Polski", "Dwa warianty zasad")):
        page = soup(reader.get("/rules/"))
        [button] = page.select("button[name=language]")
        assert button.text == label
        back_to = page.select_one("form[action='/language/'] [name=next]")["value"]
        response = reader.post("/language/", language=button["value"], next=back_to)
        assert sentence in text(reader.get(response["Location"]))


@pytest.mark.parametrize(
    ("n", "hours", "turns"),
    [
        (1, "godzina", "tura"),
        (2, "godziny", "tury"),
        (5, "godzin", "tur"),
        (12, "godzin", "tur"),
        (21, "godzin", "tur"),
        (22, "godziny", "tury"),
    ],
)
def test_plurals_follow_the_number(n, hours, turns):
    counted = (
        "{% blocktranslate count n=n %}{{n}} turn{% plural %}{{n}} turns{% endblocktranslate %}"
    )
    with translation.override("pl"):
        assert words.duration(n * 3600) == f"{n} {hours}"
        assert Template(counted).render(Context({"n": n})) == f"{n} {turns}"


@pytest.mark.parametrize(
    ("before", "move", "sentence"),
    [
        ("LMS", "TIP own L> M> S>", "Wieża przewraca się w prawo"),
        ("<L S M>", "HOP own <L MS", "Mała piramidka skacze na średnią"),
        ("LMS", "HOP own L MS", "Średnia piramidka skacze na prawy koniec, niosąc małą"),
        ("<L MS", "DIG own LMS", "Duża piramidka kopie i wychodzi pod średnią"),
        ("<L S M>", "AIM own L> S M>", "Duża piramidka obraca się czubkiem w prawo"),
    ],
)
def test_the_parts_of_a_move_agree(before, move, sentence):
    with translation.override("pl"):
        assert words.move(Move.parse(move), Trio.parse(before)) == sentence


def test_the_faces_fit_on_the_die():
    with translation.override("pl"):
        assert max(len(words.face(face)) for face in Face) <= 6


class Project:
    """A copy of the script, with a source of two strings and their translations."""

    def __init__(self, root):
        self.root, self.catalogue = root, root / CATALOGUE
        for folder in ("scripts", "templates", "treehouse_site", CATALOGUE.parent):
            (root / folder).mkdir(parents=True)
        shutil.copy(ROOT / "scripts/messages.py", root / "scripts")
        shutil.copy(ROOT / CATALOGUE, self.catalogue)
        self.source = root / "games/words.py"
        self.source.write_text('_("%(name)s wins")\nngettext("%(n)s day", "%(n)s days", 2)\n')

    def run(self, *options):
        command = [sys.executable, self.root / "scripts/messages.py", *options]
        return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture
def project(tmp_path):
    if not shutil.which("xgettext") and not os.environ.get("CI"):
        pytest.skip("GNU gettext is not installed.")
    project = Project(tmp_path)
    assert project.run().returncode == 0
    return project


def test_the_check_fails_on_a_new_string_and_changes_nothing(project):
    before = project.catalogue.read_bytes()
    (project.root / "templates/new.html").write_text('{% translate "Brand new" %}')
    result = project.run("--check")
    assert result.returncode == 1
    assert "translate 'Brand new'" in result.stdout
    assert project.catalogue.read_bytes() == before


def test_the_check_ignores_the_order_of_strings(project):
    project.source.write_text("\n".join(reversed(project.source.read_text().splitlines())))
    assert project.run("--check").returncode == 0


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda wins, days: wins.flags.append("fuzzy"), "translate"),
        (lambda wins, days: days.msgstr_plural.pop(3), "give 4 plural forms"),
        (lambda wins, days: setattr(wins, "msgstr", "Wygrywa %(imie)s"), "keep the placeholders"),
        (lambda wins, days: setattr(wins, "msgstr", "%(name)s wygrywa"), "out of date"),
    ],
)
def test_the_check_fails_on_a_bad_or_uncompiled_translation(project, spoil, complaint):
    catalogue = polib.pofile(project.catalogue)
    spoil(*catalogue)
    catalogue.save()
    result = project.run("--check")
    assert result.returncode == 1
    assert complaint in result.stdout
