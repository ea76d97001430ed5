"""The table of variables in docs/hosting.md, the settings and `compose.yaml` agree."""

import re
import sys

import yaml

from tests.servers import CHECKOUT, Server
from tests.site.test_settings import PRINT_SETTINGS

_table = (CHECKOUT / "docs/hosting.md").read_text().partition("## Variables")[2].partition("##")[0]
DOCUMENTED = set(re.findall(r"^\| `([A-Z_]+)` \|", _table, re.MULTILINE))
# The image's volume and the published port depend on these.
FIXED_BY_THE_IMAGE = {"PORT", "TREEHOUSE_HOST", "TREEHOUSE_DATA_DIR"}


def test_the_table_has_every_variable_that_the_settings_read():
    files = [*CHECKOUT.glob("treehouse_site/settings/**/*.py"), CHECKOUT / "games/data_dir.py"]
    source = "".join(file.read_text() for file in files)
    read = set(re.findall(r'environ(?:ment)?\.\w+\(\s*"([A-Z_]+)"', source))
    assert read - {"TREEHOUSE_SERVING"} == DOCUMENTED  # `treehouse` sets that one for itself.


def test_compose_passes_on_every_variable_that_the_image_does_not_fix():
    compose = yaml.safe_load((CHECKOUT / "compose.yaml").read_text())
    passed = compose["services"]["treehouse"]["environment"]
    assert passed.pop("DATABASE_URL").endswith("@postgres/treehouse")
    expected = DOCUMENTED - FIXED_BY_THE_IMAGE - {"DATABASE_URL"}
    assert set(passed) == expected
    assert all(value.startswith(f"${{{name}:-") for name, value in passed.items())
    assert all(f" {name}=" in (CHECKOUT / "Dockerfile").read_text() for name in FIXED_BY_THE_IMAGE)


def test_compose_gives_caddy_every_variable_that_its_file_reads():
    caddy = yaml.safe_load((CHECKOUT / "compose.yaml").read_text())["services"]["caddy"]
    site = (CHECKOUT / caddy["volumes"][0].partition(":")[0]).read_text()
    assert set(re.findall(r"\{\$(\w+)\}", site)) == set(caddy["environment"])


def test_an_empty_variable_counts_as_unset(tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path), "DATABASE_URL": ""}
    home["PYTHONHASHSEED"] = "0"  # Some settings are sets.
    site = Server(tmp_path / "data", home, [sys.executable, "-c", PRINT_SETTINGS])
    site.env = {name: value for name, value in site.env.items() if name not in DOCUMENTED}
    unset = site.run()
    site.env |= dict.fromkeys(DOCUMENTED, "")
    assert (unset.returncode, site.run().stdout) == (0, unset.stdout)
