"""Release 1.0 let names and messages pile up accents. Clean them, and each copy of them.

Usernames stay as they are, because people log in with them.
"""

from collections import defaultdict
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.names import printable

COLUMNS = [
    ("games.Player", "name"),
    ("social.Message", "text"),
    ("social.Report", "author_name"),
    ("social.Report", "reason"),
    ("social.Report", "text"),
    ("tournaments.Entrant", "name"),
]


def clean(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for model, column in COLUMNS:
        rows = apps.get_model(model).objects
        for pk, text in _unclean(rows, column):
            rows.filter(pk=pk).update(**{column: printable(text)})

    # An account's seat shows its username, so its `name` appears only in the record.
    seats = apps.get_model("games.Seat").objects.filter(username="")
    for pk, name in _unclean(seats, "name"):
        seats.filter(pk=pk).update(name=printable(name), uncleaned_name=name)

    # Otherwise undoing a rename by staff would bring a guest's old name back.
    renames = apps.get_model("moderation.Measure").objects.filter(kind="name")
    for rename in renames.filter(to_undo__was_guest=True):
        seats_by_name: dict[str, list[int]] = defaultdict(list)
        for name, ids in rename.to_undo["seats"].items():
            seats_by_name[printable(name)] += ids
        rename.to_undo |= {"was": printable(rename.to_undo["was"]), "seats": seats_by_name}
        rename.save(update_fields=["to_undo"])


def _unclean(rows: Any, column: str) -> list[tuple[int, str]]:
    stored = rows.order_by().values_list("pk", column).iterator()
    return [(pk, text) for pk, text in stored if not text.isascii() and printable(text) != text]


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0029_seat_uncleaned_name"),
        ("moderation", "0001_initial"),
        ("social", "0001_initial"),
        ("tournaments", "0001_initial"),
    ]

    operations = [migrations.RunPython(clean, migrations.RunPython.noop)]
