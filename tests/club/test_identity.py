"""The site's own name, texts and language."""

from email import message_from_bytes
from email.header import decode_header, make_header

import pytest
from django.core.mail import send_mail
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.club import jobs, privacy_page
from games.club.models import Identity
from games.notify.jobs import DELIVERY_KEPT
from games.registry.personal_data import SECTIONS
from games.registry.privacy import STATEMENTS
from games.web import site
from tests.accounts.steps import text
from tests.club.steps import upload
from tests.people import soup

RUDE = '<img src=x> "Żubr" & {{ 7 }} \\ %s'


def meta(page, name):
    return page.select_one(f'meta[property="og:{name}"]')["content"]


def test_a_change_shows_at_once_in_pages_previews_and_the_manifest(change_site, table):
    game = table()
    red = game.people[0]
    assert soup(red.get("/")).select_one(".brand").get_text().strip() == "Treehouse"
    for name in ("Oak Club", RUDE):
        change_site(name=name, welcome=f"{name}\r\nFridays", contact="Sec@Example.org")
        home, at_table = soup(red.get("/")), soup(red.get(game.url))
        assert home.select_one(".brand").get_text().strip() == name
        assert list(home.select_one("#welcome p").strings) == [name, "Fridays"]
        assert home.select_one("footer a[href^=mailto]")["href"] == "mailto:sec@example.org"
        assert (meta(home, "title"), meta(at_table, "site_name")) == (name, name)
        assert meta(at_table, "description").startswith(name)
        assert at_table.title.get_text().endswith(f"· {name}")
        assert not home.select("img[src=x]")
        assert red.get("/manifest.webmanifest").json()["name"] == name
    change_site()
    assert red.get("/manifest.webmanifest").json()["name"] == "Treehouse Online"


def test_it_adds_no_query_to_the_table_even_for_members_and_staff(
    change_site, owner, member, table, close_site
):
    def queries(person):
        with CaptureQueriesContext(connection) as made:
            person.look(game.url)
        return len(made)

    ada = member("ada")
    game = table(people=[ada, owner])
    before = queries(ada)
    change_site(name="Oak Club", language="pl")
    close_site()
    assert queries(ada) == queries(owner) == before


@pytest.mark.parametrize(
    ("asked", "chosen", "shown"),
    [("", "", "pl"), ("de,*", "", "pl"), ("de, EN-gb;q=0.5", "", "en"), ("pl", "en", "en")],
)
def test_the_default_language_is_for_those_who_ask_for_none_of_ours(
    change_site, person, asked, chosen, shown
):
    change_site(language="pl")
    visitor = person(headers={"Accept-Language": asked})
    if chosen:
        visitor.post("/language/", language=chosen)
    assert soup(visitor.get("/rules/")).html["lang"] == shown
    assert visitor.get("/manifest.webmanifest").json()["lang"] == shown
    visitor.create()
    assert visitor.player.language == shown  # which is that of their mail


@pytest.mark.parametrize("name", [RUDE, "Żółć, " * 6 + "Łódź", "نادي الشجرة"])
def test_mail_bears_the_name_the_logo_and_the_contact(change_site, person, mail_after, name):
    change_site(name=name, contact="sec@example.org")
    change_site("/desk/site/logo/", logo=upload())
    red = person()
    red.create()
    red.post("/me/email/", email="red@example.org")
    send_mail("=?utf-8?q?Za=C5=BC=C3=B3=C5=82=C4=87?=", "Text", None, ["a@example.org"])
    letter, encoded = sorted(mail_after(), key=lambda letter: letter.to, reverse=True)
    # Python reads a header that is folded after its colon with a space in front.
    assert letter.subject.lstrip() == f"[{name}] Confirm your address for Treehouse"
    assert encoded.subject.lstrip() == f"[{name}] Zażółć"
    # Python's newer parser puts a space between two encoded words, against RFC 2047.
    sender = str(make_header(decode_header(message_from_bytes(letter.raw)["From"])))
    assert sender == f"{name} <treehouse@localhost>"
    assert letter.message["Reply-To"] == "sec@example.org"
    assert letter.text.splitlines()[-3:] == [name, "http://127.0.0.1:8000/", "sec@example.org"]
    assert "<img src=x>" not in letter.html
    assert f'src="http://127.0.0.1:8000{site.current().logo_url}"' in letter.html


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "n" * 41},
        {"name": "a\x07b"},
        {"name": "=?utf-8?q?=0A?="},
        {"contact": "a@example.org\nBcc: b@example.org"},
        {"language": "de"},
        {"welcome": "line\n" * 200},
    ],
)
def test_a_bad_field_is_named_and_the_rest_is_not_lost(change_site, fields):
    answer = change_site(privacy_note="Typed with care", **fields)
    assert (answer.status_code, Identity.objects.exists()) == (422, False)
    assert [each["name"] for each in soup(answer).select("[aria-invalid]")] == list(fields)
    assert "Typed with care" in answer.text


def test_a_stale_form_does_not_undo_a_change_unseen(change_site):
    change_site(name="First", revision=0)
    assert change_site(name="First", revision=0).status_code == 302
    stale = change_site(name="Second", revision=0)
    assert (stale.status_code, site.current().name) == (409, "First")
    fields = {each["name"]: each.get("value", "") for each in soup(stale).select("#details input")}
    assert change_site(**fields).status_code == 302
    assert site.current().name == "Second"


def test_the_worker_mends_a_copy_that_a_crash_left_old_or_broken(db, own_folder):
    Identity.objects.create(name="Oak Club")
    (own_folder / site.FILE).write_text('{"own_na')
    assert site.current().name == "Treehouse"
    jobs.check_in(None, None)
    assert site.current().name == "Oak Club"


def test_the_privacy_page_explains_every_section_of_the_personal_data():
    assert privacy_page.unexplained_sections() == [], "Explain it in the feature's privacy.py."
    assert {name for each in STATEMENTS for name in each.sections} == SECTIONS.keys()


def test_the_privacy_page_has_the_codes_periods_and_the_owners_words(change_site, person, settings):
    change_site(privacy_note=RUDE)
    settings.BACKUPS_KEPT = 3
    page = text(person().get("/privacy/"))
    assert RUDE in page
    assert f"A record of each is kept for {DELIVERY_KEPT.days} days." in page
    assert "for about 3 days" in page
