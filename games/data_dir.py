"""Where a site keeps its files. Free of Django, so that plain scripts find the same folder."""

import os
from pathlib import Path

import platformdirs


def data_dir() -> Path:
    """Return TREEHOUSE_DATA_DIR, or else this user's own data folder. It may not exist yet."""
    chosen = os.environ.get("TREEHOUSE_DATA_DIR")
    return (
        Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("treehouse")
    )
