"""Bring the translations in line with the source: `make messages`. It needs GNU gettext."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("games", "templates", "treehouse_site")
CATALOGUES = "games/locale/*/LC_MESSAGES/django.po"
# A placeholder, an HTML tag, or a percent sign, which is doubled unless it begins a placeholder.
KEPT_AS_IS = re.compile(r"%\(\w+\)[a-z]|</?[a-z]+>|%%?")


def extract_into(copy: Path) -> None:
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    # From the top, makemessages writes to ./locale what no application's folder claims.
    shutil.move(copy / "games" / "locale", copy / "locale")
    options = ["--all", "--no-location", "--no-obsolete", "--no-wrap", "--verbosity=0"]
    environment = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-m", "django", "makemessages", *options]
    if subprocess.run(command, cwd=copy, env=environment, check=False).returncode:
        sys.exit("The strings could not be extracted.")
    shutil.move(copy / "locale", copy / "games" / "locale")


def faults_in(catalogue: polib.POFile) -> Iterator[str]:
    plurals = re.search(r"nplurals=(\d)", catalogue.metadata.get("Plural-Forms", ""))
    if not plurals:
        yield "give the language's Plural-Forms in the header"
        return
    for entry in catalogue:
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        kept = sorted(KEPT_AS_IS.findall(entry.msgid_plural or entry.msgid))
        if not entry.translated():
            yield f"translate {entry.msgid!r}"
        elif entry.msgid_plural and len(forms) != int(plurals[1]):
            yield f"give {plurals[1]} plural forms of {entry.msgid!r}"
        elif any(sorted(KEPT_AS_IS.findall(form)) != kept for form in forms):
            yield f"keep the placeholders and tags of {entry.msgid!r}"


def strings(catalogue: polib.POFile) -> set[tuple[str | None, str, str]]:
    """With no order, flags or comments, as those vary with the version of gettext."""
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}


def is_current(path: Path, fresh: polib.POFile) -> bool:
    kept, compiled = polib.pofile(str(path)), path.with_suffix(".mo")
    return (
        strings(kept) == strings(fresh)
        and compiled.exists()
        and compiled.read_bytes() == kept.to_binary()
    )


def main(check: bool) -> int:
    paths = sorted(ROOT.glob(CATALOGUES))
    if not paths:
        sys.exit(f"Nothing matches {CATALOGUES}.")
    faults = []
    with tempfile.TemporaryDirectory() as folder:
        extract_into(Path(folder))
        for path in paths:
            name = path.relative_to(ROOT)
            fresh = polib.pofile(str(folder / name), wrapwidth=0)
            fresh.metadata.pop("POT-Creation-Date", None)
            faults += [f"{name}: {fault}" for fault in faults_in(fresh)]
            if not check:
                path.write_bytes(str(fresh).encode())
                # The compiled file is kept in git, so that running the site needs no gettext.
                path.with_suffix(".mo").write_bytes(fresh.to_binary())
            elif not is_current(path, fresh):
                faults.append(f"{name} is out of date: run `make messages`")
    print("\n".join(faults) or "Every string is translated.")
    return 1 if faults else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, only report")
    sys.exit(main(parser.parse_args().check))
