"""The site's own record must be the same game after a trip through mail, chat or an editor."""

import html
import quopri
import re
import textwrap
from contextlib import suppress
from dataclasses import replace
from email.message import EmailMessage

import pytest

from games.record import Cause, RecordError, read, replay, verify
from tests.record.examples import CLEAN, IN_PLAY, one, played
from tests.record.test_reading import refusal

GAMES = [
    one(CLEAN),
    played(1, ["Łucja Żak", "Easy computer"], bots=(2,)),
    played(2, ['Al "Red" & <b>', "Anne-Marie", "李雷", "a=3D b"], leaving=0.05),
]
SHORT_GAMES = [
    replace(game, entries=game.entries[:12], secret=None, winners=None) for game in GAMES
]


def each_line(change):
    return lambda text: "\n".join(map(change, text.split("\n")))


def wrapped(width, **options):
    return each_line(lambda line: textwrap.fill(line, width, **options))


def cut(width):
    return each_line(lambda line: "\n".join(re.findall(f".{{1,{width}}}", line)))


def quoted(mark="> "):
    return each_line(lambda line: (mark + line) if line else mark.strip())


def printable(text):
    return quopri.encodestring(text.encode()).decode()


def flowed(text):
    return wrapped(30, drop_whitespace=False, break_long_words=False, break_on_hyphens=False)(text)


def after_turns(comment):
    return lambda text: re.sub(r"(?m)^[0-9].*", lambda turn: turn[0] + comment, text)


def letter(text):
    return f"Hi Bob,\n\nthat was close [1]!\n\n{text}\nCheers,\nAnn\n-- \n12 Oak Rd | 555 0100\n"


def mail(text, *, attached=False, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "ann@example.org", "[Winners] our game"
    message.set_content("See the file." if attached else letter(text), **options)
    if attached:
        message.add_attachment(text.encode(), "application", "octet-stream", filename="game.txt")
    else:
        message.add_alternative(f"<pre>{html.escape(text)}</pre>", "html")
    return message.as_bytes()


TRIPS = {
    "a letter": letter,
    "a signature at once": lambda text: text + "Sent from my iPhone",
    "talk about a move": lambda text: text + "\nI think that HOP own LM S was better.",
    "a signature in a code page": lambda text: text.encode() + "Michał".encode("cp1250"),
    "a reply": lambda text: (
        "Ha!\n\nOn Friday, Ann <a@example.org> wrote:\n" + quoted()(letter(text))
    ),
    "a reply to a reply": lambda text: quoted()(quoted()(text)),
    "tight quoting": quoted(">>"),
    "a bar for quoting": quoted(" | "),
    "wrapped, then quoted": lambda text: quoted()(wrapped(24)(text)),
    "quoted, then wrapped": lambda text: wrapped(30)(quoted()(text)),
    "answers between lines": lambda text: quoted()(text).replace("\n> 3.", "\nOops!\n\n> 3."),
    "format=flowed": flowed,
    "flowed and quoted": lambda text: quoted()(flowed(text)),
    "flowed with DelSp": lambda text: re.sub("[0-9a-f]{30}", "\\g<0> \n", text),
    "a code fence": lambda text: f"~~~text\n{text}~~~\nwell?",
    "a tight code fence": lambda text: f"look ```{text.strip()}``` gg",
    "Markdown escapes": lambda text: re.sub(r"(?m)^\[|\]$|(?<=[SML])>|\.(?= P)", r"\\\g<0>", text),
    "a list": each_line(lambda line: f"• {line}"),
    "indented": each_line(lambda line: f"    {line}"),
    "double spacing": lambda text: wrapped(30)(text).replace("\n", "\n\n"),
    "one paragraph": lambda text: letter(text).replace("\n", " "),
    "a paragraph filled again": lambda text: textwrap.fill(text, 72),
    "no line breaks at all": lambda text: text.replace("\n", ""),
    "a speaker": lambda text: f"[25/12/2026, 18:30:05] Ann: {text}[25/12/2026, 18:31] Bob: gg",
    "a speaker on each line": each_line(lambda line: f"18:30 <ann> {line}"),
    "two messages": lambda text: text.replace("\n4.", "\nAnn — Today at 18:30\n4."),
    "direction marks": each_line(lambda line: f"\u200e{line}\u202c"),
    "soft hyphens in long words": lambda text: re.sub("[0-9a-f]{20}", "\\g<0>\xad\u200b", text),
    "narrow spaces": lambda text: re.sub(
        r"(?m)^[0-9].*", lambda m: "\u202f".join(m[0].split()), text
    ),
    "Word's line breaks": lambda text: text.replace("\n", "\v"),
    "Unicode's line breaks": lambda text: text.replace("\n", "\u2028"),
    "a page break and an end of file": lambda text: text.replace("\n3.", "\n\f3.") + "\x1a",
    "a terminal's colours": each_line(lambda line: f"\x1b[1;32m{line}\x1b[0m"),
    "a wrapped comment": lambda text: wrapped(40)(after_turns(" # oh" + " dear" * 9)(text)),
    "comments in one paragraph": lambda text: after_turns(" # hm")(text).replace("\n", " "),
    "a comment on a tag": lambda text: text.replace("]\n", "] # as agreed\n"),
    "a comment that names a turn": lambda text: text.replace("\n2.", " # then 2. P1: PASS\n2."),
    **{
        f"the comment {comment}": after_turns(comment)
        for comment in (" # my blunder", "#!", " // Sorry", " {Luck}", " (so)", "?!", " <- 😀", ".")
    },
}


@pytest.mark.parametrize("trip", TRIPS.values(), ids=TRIPS)
def test_it_is_the_same_game_after_the_trip(trip):
    for game in GAMES:
        assert one(trip(str(game))) == game


def test_it_is_the_same_game_wrapped_between_words_at_any_width():
    for width in range(12, 81):
        for game in SHORT_GAMES:
            assert one(wrapped(width, break_long_words=False)(str(game))) == game, width


def test_the_long_runs_of_digits_may_be_broken_anywhere():
    for width in range(24, 81):
        for game in SHORT_GAMES:
            assert one(wrapped(width)(str(game))) == game, width


def test_lines_cut_inside_words_are_refused_or_give_the_same_moves():
    for width in range(1, 81):
        for game in GAMES:
            with suppress(RecordError):
                record = one(cut(width)(str(game)))
                replay(record)
                assert record.entries == game.entries, width


def test_many_games_in_one_wrapped_reply_all_verify():
    text = quoted()(wrapped(60)(letter("\nand then\n".join(map(str, GAMES * 20)))))
    assert list(read(text)) == GAMES * 20
    verify(next(read(text)))


@pytest.mark.parametrize(
    "source",
    [
        *(mail(str(GAMES[1]), cte=cte) for cte in ("8bit", "quoted-printable", "base64")),
        mail(CLEAN, attached=True).replace(b"\n", b"\r\n"),
        "Received: by example.org\n" * 200 + mail(CLEAN).decode(),
        printable(letter(CLEAN)),
        quoted()(printable(CLEAN)),
    ],
    ids=["8bit", "quoted-printable", "base64", "attached", "long headers", "body", "quoted body"],
)
def test_a_raw_mail_is_refused_with_what_to_do(source):
    assert refusal(source) == (0, Cause.RAW_MAIL)


@pytest.mark.parametrize("name", ["=C5=81ucja", "a=", "&lt;3 &amp;", "own L&gt;", "> x", "<br>"])
def test_a_name_that_only_looks_escaped_is_left_alone(name):
    assert one(CLEAN.replace("Red", name)).players[0] == name


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ("6.", Cause.UNREADABLE_TURN),
        ("6. P2 DI", Cause.UNREADABLE_TURN),
        ("6. P2 DIG: DIG house LM\nSee you", Cause.UNREADABLE_MOVE),
        ("6. P2 DIG: DIG house LMS S", Cause.UNREADABLE_MOVE),
        ("6. P2 DIG: DIG house L M S&gt;", Cause.UNREADABLE_MOVE),
        ("6. Blue DIG: DIG house LMS", Cause.UNREADABLE_TURN),
        ("Blue: DIG house LMS", Cause.UNREADABLE_TURN),
        ("DIG house LMS", Cause.UNREADABLE_TURN),
        ("And what if I now go and play 6. P2 DIG: DIG house LMS?", Cause.UNREADABLE_TURN),
        ("7. P1 DIG: DIG house LMS", Cause.TURN_NUMBER),
        ("Blue dug\nP2 DIG: DIG house LMS", Cause.STRAY_TEXT),
    ],
)
def test_a_damaged_last_turn_is_not_taken_for_a_signature(last, cause):
    assert refusal(IN_PLAY + last) == (13, cause)


def test_a_fault_is_reported_at_its_line_in_the_text_as_sent():
    text = quoted()(letter(CLEAN.replace("P1 TIP", "P1 TOP")))
    line, cause = refusal(text)
    assert ("P1 TOP" in text.split("\n")[line - 1], cause) == (True, Cause.UNREADABLE_ROLL)


def test_rich_text_is_refused_with_what_to_do():
    assert refusal("{\\rtf1\\ansi " + CLEAN.replace("\n", "\\par\n")) == (0, Cause.RICH_TEXT)


def test_endless_prose_after_a_record_is_not_searched():
    assert refusal(CLEAN + "bla\n" * 200_000)[1] == Cause.TOO_MUCH_PROSE
