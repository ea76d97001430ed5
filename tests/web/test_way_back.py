"""A page that answers a POST still knows the page that its form was on."""

import pytest
from django.test import Client

from tests.people import soup

LOGIN = "/accounts/login/?next=/lobby/"


@pytest.mark.parametrize(
    ("referer", "way_back"), [(f"http://testserver{LOGIN}", LOGIN), ("http://elsewhere/x", "/")]
)
def test_switching_language_after_a_refused_form_keeps_the_place(db, referer, way_back):
    page = Client().post(LOGIN, {"login": "ada", "password": "no"}, headers={"Referer": referer})
    assert soup(page).select_one("#language [name=next]")["value"] == way_back


def test_a_form_that_is_out_of_date_leads_back_to_its_page(db):
    referer = {"Referer": "http://testserver/challenge/?username=ada"}
    page = Client(enforce_csrf_checks=True).post("/challenge/", headers=referer)
    assert page.status_code == 403
    assert soup(page).select_one("main a.primary")["href"] == "/challenge/?username=ada"
