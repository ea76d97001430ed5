"""Chances as a reader sees them."""

from django.utils.formats import number_format


def percent(chance: float, places: int = 0) -> str:
    """Gains a decimal where rounding would make a possibility look like a certainty."""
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
