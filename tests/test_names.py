import pytest

from games.names import clean_name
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
