"""Formatting chances, accuracy and luck."""

from django.utils.formats import number_format
from django.utils.translation import ngettext

from games.review import TIE


def percent(chance: float, places: int = 0) -> str:
    """Adds a decimal place where rounding would wrongly show 0% or 100%."""
    if 0 < min(chance, 1 - chance) < 0.005:
        places = max(places, 1)
    return f"{_number(100 * chance, places)}%"


def whole_percent(share: float) -> int:
    """Only a flawless share is 100."""
    return min(round(100 * share), 100 if share >= 1 - TIE else 99)


def accuracy(share: float) -> str:
    return f"{whole_percent(share)}%"


def luck(change: float) -> str:
    """Every page gives luck in these points, of which 100 are worth one win."""
    whole = round(100 * change)
    return ngettext("%(n)s point", "%(n)s points", abs(whole)) % {"n": signed(whole, 0)}


def points(change: float, places: int = 1) -> str:
    """A change of chance in percentage points, with its sign."""
    return signed(100 * change, places)


def signed(value: float, places: int = 1) -> str:
    value = round(value, places)
    return ("+" if value > 0 else "−" if value < 0 else "") + _number(abs(value), places)


def _number(value: float, places: int) -> str:
    return number_format(f"{value:.{places}f}", places)
