"""Lint templates with djLint, and scripts and styles with Biome, which needs Node.

With no FILE, it takes all of them but those listed in .ci/unlinted.txt. djLint's formatter is not
used: it adds white space that shows on the page. Indent templates by hand.
"""

import argparse
import subprocess
import sys
from pathlib import Path

BIOME = ("npx", "--yes", "@biomejs/biome@2.6.11")
LONGEST_TEMPLATE_LINE = 140
CHECKOUT = Path(__file__).resolve().parent.parent


def linted_files() -> list[Path]:
    lines = (CHECKOUT / ".ci/unlinted.txt").read_text().splitlines()
    exempt = {CHECKOUT / line for line in lines if not line.startswith("#")}
    return sorted(
        path
        for folder in ("games", "templates", "treehouse_site")
        for path in (CHECKOUT / folder).rglob("*")
        if path.suffix in (".html", ".js", ".css") and path not in exempt
    )


def templates_pass(templates: list[Path]) -> bool:
    too_long = [
        f"{path}:{number}: the line is longer than {LONGEST_TEMPLATE_LINE} characters"
        for path in templates
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > LONGEST_TEMPLATE_LINE
    ]
    for complaint in too_long:
        print(complaint)
    return succeeds(sys.executable, "-m", "djlint", *templates) and not too_long


def succeeds(*command: str | Path) -> bool:
    return subprocess.call(command, cwd=CHECKOUT) == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    parser.add_argument("--format", action="store_true", help="format scripts and styles first")
    options = parser.parse_args()
    files = [path.resolve() for path in options.files] or linted_files()

    passed = True
    if templates := [path for path in files if path.suffix == ".html"]:
        passed &= templates_pass(templates)
    if scripts_and_styles := [path for path in files if path.suffix != ".html"]:
        write = ["--write"] if options.format else []
        passed &= succeeds(*BIOME, "check", "--error-on-warnings", *write, *scripts_and_styles)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
