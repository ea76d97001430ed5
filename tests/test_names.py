import unicodedata

import pytest

from games import names
from games.names import clean_line, clean_name, normalized, printable
from games.refusals import BadField


@pytest.mark.parametrize(
    "name", ["A", "x" * 40, "Żaneta", "李雷", "مریم‌بانو", "👩‍🚀" * 13, "<b>&'\""]
)
def test_any_script_is_a_name(name):
    assert clean_name(f" {name} ") == name


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "Type a name"),
        (" \u00a0\u3000", "Type a name"),
        ("\u200b\u200d\u3164", "Type a name"),
        ("x" * 41, "at most 40"),
        ("a\x00b", "control"),
        ("a\nb", "control"),
        ("a\u2028b", "control"),
        ("a\u202eb", "control"),
        ("a\ud800", "control"),
    ],
)
def test_other_text_is_refused_with_its_cause(name, cause):
    with pytest.raises(BadField, match=cause):
        clean_name(name)


ACUTE = "\u0301"
ACCENTS = "".join(map(chr, range(0x300, 0x31E)))
REAL_WRITING = {
    "Vietnamese": unicodedata.normalize("NFD", "Nguyễn Thị Hậu"),
    "Greek": unicodedata.normalize("NFD", "ᾅδης"),
    "Thai": "น้ำผึ้ง ที่นี่ กุ๊กไก่",
    "Tibetan": "བསྒྲུབས \u0f67\u0f90\u0fb5\u0fa8\u0fb3\u0fba\u0fbc\u0fbb\u0f82",
    "Hindi": "हिन्दी ज़्यादा फ़ूँक क्\u200dष",
    "Hebrew": "בְּרֵאשִׁ֖ית \u05e9\u05bc\u05c1\u05b8\u05bd\u0591",
    "Arabic": "مُحَمَّدٌ",
    "Burmese": "\u1019\u103c\u103d\u103e\u102d\u102f\u1037",
    "emoji": "👩🏽\u200d❤\ufe0f\u200d👨🏻 1\ufe0f\u20e3 🏳\ufe0f\u200d🌈 🇵🇱",
    "flag": "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "emoticon": "( \u0361° \u035cʖ \u0361°)",
}
CLEANERS = [clean_name, printable, lambda text: clean_line(text, 500)]


@pytest.mark.parametrize("script", REAL_WRITING)
def test_real_writing_stays_whole(script):
    text = REAL_WRITING[script]
    assert [clean(text) for clean in CLEANERS] == [text] * 3


@pytest.mark.parametrize(
    ("piled", "left"),
    [
        (f"Z{ACCENTS}ed", f"Z{ACCENTS[:3]}ed"),
        ("Z" + ACUTE * 30, "Z" + ACUTE * 2),
        ("ก" + "\u0e49" * 30, "ก\u0e49\u0e49"),
        ("Z" + f"{ACUTE}\u200d" * 4, f"Z{ACUTE}\u200d{ACUTE}\u200d\u200d\u200d"),
        (f"ཀ{ACCENTS}", f"ཀ{ACCENTS[:3]}"),
        ("Z\u0f90\u0fb5\u0fa8\u0fb3\u0fba", "Z\u0f90\u0fb5\u0fa8"),
        ("a" + "\u0489" * 9, "a\u0489\u0489"),
        (f"{ACCENTS}Zed", "Zed"),
    ],
)
def test_a_pile_of_marks_is_cut_down(piled, left):
    assert [clean(piled) for clean in CLEANERS] == [left] * 3


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("call \u202a+48 600 100 200\u202c now", "call +48 600 100 200 now"),
        ("\u2068שלום\u2069\u200f!", "שלום!"),
        ("\ufeff good\r\n\tgame \u202e", "good game"),
        ("\u200e\u200b \u3164", ""),
        ("\u202a" + "x" * 500 + "\u202c", "x" * 500),
    ],
)
def test_a_line_loses_its_direction_marks_and_line_breaks(typed, stored):
    assert clean_line(typed, 500) == stored


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("x" * 501, "limit is 500"), ("a" + ACUTE * 32_000, "limit is 500"), ("a\x00", "control")],
    ids=["long", "accents", "control"],
)
def test_a_line_is_refused_with_its_cause(typed, cause):
    with pytest.raises(BadField, match=cause):
        clean_line(typed, 500)


def test_printable_text_has_no_marks_that_reverse_what_follows():
    assert printable("Żan\u202eeta") == "Żaneta"


def test_long_text_is_refused_before_it_is_normalised(monkeypatch):
    assert normalized("Ｚ\u0307aneta") == "Żaneta"
    monkeypatch.setattr(names, "unicodedata", None)
    with pytest.raises(BadField, match="at most 40"):
        normalized("a" + ACUTE * 32_000)
