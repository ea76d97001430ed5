"""Starting on a database that is older or newer than the code."""

import re
from contextlib import closing

import pytest

from tests.servers import Server
from tests.site.browsers import Browser

SETTINGS = """
from treehouse_site.settings import *
INSTALLED_APPS = [*INSTALLED_APPS, "later"]
"""
MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = {dependencies}
    operations = [{operation}]
"""
MAKE_TABLE = """migrations.CreateModel("Note", [
    ("id", models.AutoField(primary_key=True)),
    ("parent", models.ForeignKey("later.Note", models.CASCADE, null=True)),
])"""
FILL_TABLE = 'migrations.RunSQL("INSERT INTO later_note (id, parent_id) VALUES (1, 1)")'
ALTER_TABLE = 'migrations.AddField("Note", "text", models.TextField(default=""))'
ORPHAN = 'migrations.RunSQL("UPDATE later_note SET parent_id = 99")'
FAIL = 'migrations.RunSQL("SELECT * FROM no_such_table")'


@pytest.fixture
def site(tmp_path):
    with closing(Server(tmp_path / "data")) as server:
        yield server


def newer_version(site, *operations):
    """The same site, run by code that has one more migration for each operation."""
    folder = site.log_file.parent  # The server's current folder, so it imports from there.
    (folder / "newer_settings.py").write_text(SETTINGS)
    (migrations := folder / "later/migrations").mkdir(parents=True)
    (migrations / "__init__.py").touch()
    for number, operation in enumerate(operations):
        dependencies = [("later", f"step{number - 1}")] if number else []
        text = MIGRATION.format(dependencies=dependencies, operation=operation)
        (migrations / f"step{number}.py").write_text(text)
    env = {"DJANGO_SETTINGS_MODULE": "newer_settings"}
    return Server(site.data_dir, env | {"DATABASE_URL": site.env.get("DATABASE_URL", "")})


def test_a_table_is_filled_then_altered_and_the_old_version_steps_aside(site):
    site.start()
    with newer_version(site, MAKE_TABLE, FILL_TABLE, ALTER_TABLE) as newer:
        assert Browser(newer.url).get("/healthz").status_code == 200
        assert re.findall(r"Upgrading the database: step (.*)\.", newer.log) == [
            f"{step} of 3" for step in (1, 2, 3)
        ]
    health = Browser(site.url).get("/healthz")
    assert health.status_code == 503
    assert "newer version" in health.text

    site.stop()
    query = "from django.db import connection; connection.cursor().execute('SELECT gone')"
    for refused in (site.run(), site.run("shell", "-v0", "-c", query)):
        (sentence,) = refused.stderr.splitlines()
        assert refused.returncode == 1
        assert "newer version" in sentence


@pytest.mark.parametrize(
    ("last", "cause"), [(FAIL, "no_such_table"), (ORPHAN, "foreign key")], ids=["error", "orphan"]
)
def test_an_upgrade_that_fails_leaves_the_old_version_working(site, last, cause):
    failed = newer_version(site, MAKE_TABLE, FILL_TABLE, ALTER_TABLE, last).run()
    assert failed.returncode == 1
    assert cause in failed.stderr
    assert Browser(site.start().url).get("/healthz").status_code == 200
