import pytest
from django.core.mail import EmailMultiAlternatives, send_mail
from django.db import transaction

from games.notify import outbox
from games.notify.models import Delivery


def send():
    send_mail("Hello", "A secret link", None, ["red@example.org"])


def test_a_mail_is_stored_then_sent_whole_then_wiped(post_office, mail_after):
    message = EmailMultiAlternatives(
        "Zażółć", "text", to=["a@example.org"], bcc=["b@example.org"], headers={"X-Kind": "test"}
    )
    message.attach_alternative("<p>html</p>", "text/html")
    assert message.send() == 1
    assert post_office.letters == []
    [letter] = mail_after()
    assert (letter.subject, letter.text, letter.html) == ("Zażółć", "text", "<p>html</p>")
    assert (letter.to, letter.message["X-Kind"]) == (["a@example.org", "b@example.org"], "test")
    assert list(Delivery.objects.values_list("state", "letter")) == [("sent", None)]


def test_a_mail_is_undone_with_its_transaction(mail_after):
    with transaction.atomic():
        send()
        transaction.set_rollback(True)
    assert mail_after() == []


def test_a_failure_is_shown_and_soon_tried_again(post_office, mail_after, admin_client, caplog):
    post_office.close()
    send()
    assert mail_after() == []
    assert "ConnectionRefusedError" in caplog.text
    row = Delivery.objects.get()
    for path in ("", f"{row.pk}/change/"):
        page = admin_client.get(f"/admin/games/delivery/{path}").text
        assert "ConnectionRefusedError" in page
        assert "secret link" not in page
    post_office.open()
    assert len(mail_after(seconds=5)) == 1


@pytest.mark.parametrize(("answer", "state"), [("451 Later", "waiting"), ("554 Never", "failed")])
def test_only_a_lasting_refusal_is_given_up_at_once(post_office, mail_after, answer, state):
    post_office.answer = answer
    send()
    mail_after()
    assert Delivery.objects.get(error__contains=answer).state == state


def test_tries_thin_out_and_end_after_three_days(post_office, mail_after):
    post_office.close()
    send()
    for _ in range(60):
        mail_after(minutes=1)
    assert 10 < Delivery.objects.get().tries < 25
    mail_after(days=3)
    assert list(Delivery.objects.values_list("state", "due_at", "letter")) == [
        ("failed", None, None)
    ]


def test_one_worker_claims_a_mail_and_another_sends_it_if_that_one_dies(mail_after):
    send()
    first, second = Delivery.objects.get(), Delivery.objects.get()
    assert (outbox.claim(first), outbox.claim(second)) == (True, False)
    assert mail_after(seconds=29) == []
    assert len(mail_after(seconds=1)) == 1
