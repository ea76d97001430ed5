"""Formatting chances as percentages and percentage points."""

from django.utils.formats import number_format


def percent(chance: float, places: int = 0) -> str:
    """Adds a decimal place where rounding would wrongly show 0% or 100%."""
    if 0 < min(chance, 1 - chance) < 0.005:
        places = max(places, 1)
    return f"{_number(100 * chance, places)}%"


def points(change: float, places: int = 1) -> str:
    """A change of chance in percentage points, with its sign."""
    return signed(100 * change, places)


def signed(value: float, places: int = 1) -> str:
    value = round(value, places)
    return ("+" if value > 0 else "−" if value < 0 else "") + _number(abs(value), places)


def _number(value: float, places: int) -> str:
    return number_format(f"{value:.{places}f}", places)
