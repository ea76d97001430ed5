"""Putting the site's own name and contact address on each mail, as it leaves."""

from copy import copy
from email.header import Header, decode_header, make_header
from email.utils import parseaddr, quote

from django.conf import settings
from django.core.mail import EmailMessage

from games.web import links, site


def added_to(original: EmailMessage, own_address: str = "") -> EmailMessage:
    """`own_address` takes the place of EMAIL_FROM, for a mail server that was set up with one."""
    letter, own = copy(original), site.current()
    if own_address and letter.from_email == settings.DEFAULT_FROM_EMAIL:
        letter.from_email = f'"{quote(own.name)}" <{own_address}>'
    if own.contact and not letter.reply_to:
        letter.reply_to = [own.contact]
    if own.own_name:
        letter.subject = _prefixed(f"[{own.name}]", str(letter.subject))
        sender, address = parseaddr(letter.from_email)
        # A name that the operator chose in EMAIL_FROM stays.
        if letter.from_email == settings.DEFAULT_FROM_EMAIL and sender in ("", site.Site().name):
            letter.from_email = f'"{quote(own.name)}" <{address}>'
        if letter.content_subtype == "plain":
            signature = [own.name, f"{links.origin()}/", own.contact]
            letter.body = f"{letter.body.rstrip()}\n\n-- \n" + "\n".join(filter(None, signature))
    return letter


def _prefixed(prefix: str, subject: str) -> str:
    if not subject.startswith("=?"):
        return f"{prefix} {subject}"
    # It is encoded already, to protect a name. Django would encode it a second time.
    plain = make_header(decode_header(subject))
    return Header(f"{prefix} {plain}", "utf-8").encode(maxlinelen=0)
