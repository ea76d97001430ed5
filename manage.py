#!/usr/bin/env python
"""Django's management commands, for a checkout. `treehouse ARGS` does the same."""

import sys

from treehouse_site.cli import manage

if __name__ == "__main__":
    manage(sys.argv)
