"""What the privacy page says. A feature explains its own data in its `privacy.py`.

A test fails for a section of the personal data that no statement covers.
"""

from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING

from games.drawing import words

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Statement:
    title: "StrOrPromise"
    template: "StrOrPromise"
    sections: list[str]
    periods: dict[str, timedelta]

    @property
    def text(self) -> str:
        return str(self.template) % {
            name: words.duration(int(period.total_seconds()))
            for name, period in self.periods.items()
        }


STATEMENTS: list[Statement] = []


def explain(
    sections: str, title: "StrOrPromise", text: "StrOrPromise", **periods: timedelta
) -> None:
    """Say what is stored, who sees it, and for how long.

    `sections` names the sections of `personal_data` that this covers, with spaces between. Write a
    period as `%(name)s`, and pass the constant that the code itself goes by.
    """
    STATEMENTS.append(Statement(title, text, sections.split(), periods))
