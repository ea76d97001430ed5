"""Dates as people spell them."""

import re
from contextlib import suppress
from datetime import date

_MONTHS = {
    name: number
    for names in (
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "sty lut mar kwi maj cze lip sie wrz paź lis gru",
    )
    for number, name in enumerate(names.split(), 1)
}
_LONGEST = 80
_TIME = re.compile(r"(?:t|,? (?:at )?)[0-9]{1,2}:[0-9]{2}.*")
_FILLER = re.compile(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=[0-9])(?:st|nd|rd|th)|\b(?:of|r)\b"
)
_PART = re.compile(r"[0-9]+|[^\W0-9_]+")


def possible_dates(text: str) -> list[date]:
    """Every day that the text may mean, earliest first: none, one, or more as for 01/02/2026."""
    if len(text) > _LONGEST:
        return []
    text = _FILLER.sub("", _TIME.sub("", " ".join(text.lower().split())))
    if re.fullmatch("[0-9]{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    parts = _PART.findall(text)
    if len(parts) != 3:
        return []

    if len(parts[0]) == 4 and parts[0].isdigit():
        orders = ["ymd"]
    elif not all(part.isdigit() for part in parts):
        orders = ["dmy", "mdy"]
    elif "." in text and _read(parts, "dmy"):  # Those who write dots put the day first.
        orders = ["dmy"]
    else:
        orders = ["ymd", "dmy", "mdy"]
    return sorted({day for order in orders if (day := _read(parts, order))})


def _read(parts: list[str], order: str) -> date | None:
    year, month, day = (parts[order.index(letter)] for letter in "ymd")
    if len(year) in (2, 4) and len(month if month.isdigit() else "") <= 2 and len(day) <= 2:
        with suppress(ValueError):
            century = 2000 if len(year) == 2 else 0
            return date(century + int(year), _MONTHS.get(month[:3]) or int(month), int(day))
    return None
