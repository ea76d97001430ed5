import json
import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.record import MAX_BYTES, Cause, RecordError, UnreadableRecord, read, replay, verify
from tests.record.examples import CANCELLED, CLEAN, IN_PLAY, TYPED, one, played, without

TAGS, TURNS = CLEAN.split("\n\n")
seeded = settings(derandomize=True, deadline=None, database=None)

names = (
    st.text(
        st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"]) | st.sampled_from('"“”\\ []#'),
        max_size=40,
    )
    .map(str.strip)
    .filter(bool)
)


def backwards(tags):
    return "\n".join(reversed(tags.strip().splitlines()))


def refusal(source):
    with pytest.raises(UnreadableRecord) as caught:
        list(read(source))
    return caught.value.line, caught.value.cause


@pytest.mark.parametrize("text", [CLEAN, TYPED, IN_PLAY, CANCELLED])
def test_a_clean_record_prints_as_it_was_read(text):
    assert str(one(text)) == text


def test_the_example_in_the_docs_is_the_one_tested_here():
    assert CLEAN in (Path(__file__).parents[2] / "docs/records.md").read_text()


def test_it_reads_what_the_record_says():
    record = one(CLEAN)
    assert (record.rules, record.date) == ("basic", date(2026, 12, 25))
    assert (record.players, record.winners) == (("Red", "Blue"), (2,))
    assert (record.secret, record.nonces) == (bytes(range(32)), ("a1", "b2"))
    assert (str(record.entries[2]), record.entries[2].line) == ("P1 TIP: TIP own L> M> S>", 12)


@settings(seeded, max_examples=60)
@given(st.integers(0, 10**6), st.lists(names, min_size=2, max_size=4))
@example(1, ['a"] [Winners "1', "“Ann”]  \\", "\\”", "李  \u200d Ж"])
def test_every_played_game_round_trips_and_verifies_with_any_names(seed, players):
    record = played(seed, players)
    assert one(str(record)) == one(str(record).encode("utf-16")) == record
    verify(one(str(record).encode()))


SAVED = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "no last newline": CLEAN.strip(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "Notepad": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "blank lines": "\n \n" + CLEAN.replace("\n", "\n\t\n"),
    "no blank line": CLEAN.replace("\n\n", "\n"),
    "spaces and tabs": re.sub("[ :,]|\n", r" \t\g<0> ", CLEAN),
    "hard spaces": CLEAN.replace(" ", "\xa0"),
    "loose arrows": CLEAN.replace("<L", "< L").replace("L> M> S>", "L >M>S>"),
    "lower case": CLEAN.lower().replace("red", "Red").replace("blue", "Blue"),
    "upper case": CLEAN.upper().replace("RED", "Red").replace("BLUE", "Blue"),
    "curly quotes": re.sub('"(.*)"', r"“\1”", CLEAN),
    "Polish quotes": re.sub('"(.*)"', r"„\1”", CLEAN).encode(),
    "single quotes": CLEAN.replace('"', "'"),
    "no quotes": CLEAN.replace('"', ""),
    "tags in another order": f"{backwards(TAGS)}\n{TURNS}",
    "tags on one line": TAGS.replace("\n", " ") + "\n" + TURNS,
    "unknown tags": '[Event "Club"]\n[Event "night"]\n' + CLEAN.replace("\n\n", '\n[X-1 ""]\n'),
    "a title": "1. Final [replayed]\n=====\n\n" + CLEAN,
    "a title in brackets": "[Club night] P1 against P2: the final\n" + CLEAN,
    "remarks": "```\n" + CLEAN.replace("\n3.", "\n# A blunder:\n3.") + "```",
    "other numbering": re.sub(r"(\d)\. ", r"\1)", CLEAN),
    "no numbering": re.sub(r"\d\. ", "", CLEAN),
    "looser tags": CLEAN.replace("Player", "Player ").replace('Winners "2"', 'Winner: "P2"'),
}


@pytest.mark.parametrize("source", SAVED.values(), ids=SAVED)
def test_however_it_was_saved_it_is_the_same_game(source):
    assert one(source) == one(CLEAN)


def test_a_word_processor_may_curl_the_quotes_inside_a_name_too():
    assert one(CLEAN.replace('"Red"', "“Al \\“Red\\” O’Neil”")).players[0] == 'Al "Red" O’Neil'


@pytest.mark.parametrize(
    "spelling",
    [
        *("2026.12.25", "2026/12/25", "20261225", "25.12.2026", "25.12.26", "25/12/2026"),
        *("12/25/2026", "12/25/26", "25-Dec-26", "25 December 2026", "Dec. 25, 2026"),
        *("Friday, 25th of December 2026", "25 grudnia 2026 r.", "2026-12-25T18:30:00Z"),
        "12/25/2026 6:30 PM",
    ],
)
def test_it_reads_other_spellings_of_a_date(spelling):
    assert one(CLEAN.replace("2026-12-25", spelling)).date == date(2026, 12, 25)


def test_a_date_with_dots_has_the_day_first():
    assert one(CLEAN.replace("2026-12-25", "1.2.2026")).date == date(2026, 2, 1)


def test_it_does_not_guess_at_a_date_that_could_be_two_days():
    with pytest.raises(UnreadableRecord, match=r"Line 2: .* 2026-01-02 or 2026-02-01"):
        one(CLEAN.replace("2026-12-25", "01/02/2026"))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"basic"', '"house"', 1, Cause.RULES),
        ('[Rules "basic"]\n', "", 1, Cause.MISSING_TAG),
        ("2026-12-25", "2026-02-30", 2, Cause.DATE),
        ("2026-12-25", "1/" + "9" * 30 + "/2026", 2, Cause.DATE),
        ('"Red"]', '"Red', 3, Cause.UNREADABLE_TAG),
        ("Red", "", 3, Cause.NAME),
        ("Red", "R" * 41, 3, Cause.NAME),
        ("Red", "R\x1b[2J", 3, Cause.NAME),
        ("Red", "R\0d", 3, Cause.ENCODING),
        ("Red", "R\ud800", 3, Cause.UNDECODED_NAME),
        ("Player2", "Player1", 4, Cause.REPEATED_TAG),
        ("Player2", "Player3", 1, Cause.MISSING_TAG),
        ("Player2", "Player5", 4, Cause.PLAYER_COUNT),
        ("630d", "630", 5, Cause.HEX),
        ("a1,b2", "a1", 6, Cause.NONCES),
        ("a1,b2", "a1,b-2", 6, Cause.NONCES),
        ('Winners "2"', 'Winners "3"', 8, Cause.SEATS),
        ('Winners "2"', 'Winners "Blue"', 8, Cause.SEATS),
        ('Winners "2"', 'Ended "bored"', 8, Cause.ENDING),
        ("2. P2 SWAP:", "2. P2 SWAP", 11, Cause.UNREADABLE_TURN),
        ("2. P2 SWAP:", "2. Blue SWAP:", 11, Cause.UNREADABLE_TURN),
        ("2. P2 SWAP:", "2. P2 SWOP:", 11, Cause.UNREADABLE_ROLL),
        ("2. P2", "3. P2", 11, Cause.TURN_NUMBER),
        ("own LSM", "own LSS", 11, Cause.UNREADABLE_MOVE),
        ("2. P2", "Then:\nP2", 11, Cause.STRAY_TEXT),
        ("house LMS\n", "house LMS\n[Rul", 16, Cause.STRAY_TEXT),
    ],
)
def test_it_names_the_line_and_the_cause(old, new, line, cause):
    assert refusal(CLEAN.replace(old, new)) == (line, cause)


def test_it_does_not_guess_which_code_page_a_name_is_in():
    with pytest.raises(UnreadableRecord, match=r"Line 4: .* name “Micha\?” .* not UTF-8"):
        one(CLEAN.replace("Blue", "Michał").encode("cp1250"))


def test_a_name_may_hold_the_replacement_character():
    assert one(CLEAN.replace("Red", "R\ufffd").encode()).players[0] == "R\ufffd"


@pytest.mark.parametrize(
    "source",
    [
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-32"),
        CLEAN.encode("utf-16")[:-1],
        re.sub('"(.*)"', r"„\1”", CLEAN).encode("cp1250"),
        CLEAN.replace("6. ", "6.\xa0").encode("cp1252"),
    ],
    ids=["UTF-16 with no BOM", "UTF-32", "half a character", "quotes", "a hard space"],
)
def test_another_encoding_is_named_as_the_cause(source):
    assert refusal(source)[1] == Cause.ENCODING


@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_the_records_of_each_release_read_as_they_were_written(release):
    facts = json.loads((Path(__file__).parents[1] / f"released/{release}/facts.json").read_bytes())
    texts = list(facts["records"].values())
    assert texts
    assert [str(record) for record in read("".join(texts).encode())] == texts


def test_pages_of_prose_are_not_a_title():
    assert refusal("Once upon a time\n" * 200 + CLEAN) == (1, Cause.STRAY_TEXT)


def test_an_empty_file_holds_no_record():
    assert refusal(b"") == (0, Cause.EMPTY)


def test_a_message_can_be_translated_and_is_safe_in_a_terminal():
    with pytest.raises(UnreadableRecord) as caught:
        one(CLEAN + "\x1b[2J" + "x" * 1000 + "\nP1: RESIGN")
    polish = {"Line %(line)s: %(cause)s": "Wiersz %(line)s: %(cause)s"}
    polish[Cause.STRAY_TEXT.value] = "„%(text)s”?"
    assert caught.value.message(polish.get) == f"Wiersz 16: „ [2J{'x' * 66}…”?"


@pytest.mark.parametrize("between", ["", "\n", "\ufeff", "\nThe next game\n"])
@pytest.mark.parametrize("spacing", ["\n", "\n\n"])
def test_a_file_holds_many_games_even_ones_with_no_turns(between, spacing):
    texts = [CANCELLED, CLEAN, CANCELLED, CANCELLED, IN_PLAY, TYPED, CANCELLED]
    text = between.join(re.sub("\n+", spacing, text) for text in texts)
    assert [str(record) for record in read(text)] == texts


def test_a_game_with_no_turns_does_not_take_the_tags_of_the_next():
    waiting = without("Secret", "Winners", "Ended", text=CANCELLED)
    assert list(read(f"{waiting}{backwards(TAGS)}\n{TURNS}")) == [one(waiting), one(CLEAN)]


def test_a_mistyped_last_turn_is_not_taken_for_the_title_of_the_next_game():
    assert refusal(CLEAN.replace("6. P2 DIG:", "6. DIG") + CLEAN) == (15, Cause.UNREADABLE_TURN)


def test_it_stops_at_the_first_turn_past_the_limit():
    record = one(TYPED)
    too_long = replace(record, entries=record.entries * 1000)
    assert refusal(str(too_long)) == (6 + 5001, Cause.TOO_MANY_TURNS)


@pytest.mark.parametrize("filler", ["x", " ", "#" * 999 + "\n"])
def test_it_stops_once_a_game_is_past_the_size_limit(filler):
    assert refusal(CLEAN + filler * (MAX_BYTES // len(filler) + 1))[1] == Cause.TOO_BIG


def test_a_file_may_be_past_the_limit(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text((CLEAN + " " * 20_000 + "\n") * 200)
    with path.open("rb") as file:
        assert sum(1 for _ in read(file)) == 200
    assert path.stat().st_size > MAX_BYTES


@st.composite
def damaged(draw):
    text = draw(st.sampled_from([CLEAN, TYPED, CANCELLED + CLEAN]))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        patch = draw(st.text(max_size=3) | st.sampled_from([*CLEAN.split(), "RESIGN", "²", "\n"]))
        text = text[:start] + patch + text[start + draw(st.integers(0, 30)) :]
    return text


@settings(seeded, max_examples=400)
@given(damaged() | st.text() | st.binary())
def test_no_text_causes_anything_but_a_game_or_a_clear_error(source):
    try:
        records = [record for record in read(source) if replay(record)]
    except RecordError as error:
        message = str(error)
    else:
        assert [one(str(record)) for record in records] == records
        return
    assert message.isprintable()
    assert len(message) < 300
