"""Whether two names are drawn alike, by Unicode's confusables data (UTS #39)."""

import json
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from confusable_homoglyphs.utils import path as data_path

# Parts of the Unicode names of marks and letters that are drawn as nothing.
_INVISIBLE = ("COMBINING GRAPHEME JOINER", "VARIATION SELECTOR", " FILLER")
_LEFT_TO_RIGHT_MARK = "\u200e"


@lru_cache(maxsize=4096)
def skeletons(name: str) -> frozenset[str]:
    """Two names look alike if they share one of these. Check the name's length first.

    Letter case is ignored, and that takes two: a capital I is drawn like l, but stands for i.
    """
    name = " ".join(unicodedata.normalize("NFKC", name).split())
    visible = "".join(character for character in name if not is_invisible(character))
    return frozenset(
        _skeleton(_skeleton(text).casefold()) for text in (visible, visible.casefold())
    )


def is_invisible(character: str) -> bool:
    name = unicodedata.name(character, "")
    return unicodedata.category(character) == "Cf" or any(part in name for part in _INVISIBLE)


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """Map each confusable character to the text that stands for its whole group.

    The library lists each pair in both directions, so a group's prototype is the member with
    several look-alikes. In a group of two, it is the longer one, or else the lower.
    """
    groups = _load_confusables()
    return {
        ord(text): prototype
        for text, (prototype, *others) in groups.items()
        if len(text) == 1
        and not others
        and (len(groups[prototype]) > 1 or len(prototype) > 1 or prototype < text)
    }


def _load_confusables() -> dict[str, list[str]]:
    """Read the library's file directly. Importing its table would keep 13 MB in each process."""

    def without_names(entry: dict[str, Any]) -> Any:
        if isinstance(entry["c"], str):
            return entry["c"].strip(_LEFT_TO_RIGHT_MARK)
        return {text.strip(_LEFT_TO_RIGHT_MARK): alike for text, alike in entry.items()}

    text = Path(data_path("confusables.json")).read_text(encoding="utf-8")
    groups: dict[str, list[str]] = json.loads(text, object_hook=without_names)
    return groups
