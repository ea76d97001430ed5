"""Keeps release 1.0's imports working, such as `from games.models.chat import Message`.

Other people's programs and the first migration use them. New code imports a model from its feature.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any


def forward(old_name: str, *new_homes: str) -> ModuleType:
    """Make `games.models.<old_name>` look in these modules for any name that it lacks."""
    path = f"games.models.{old_name}"
    module = sys.modules.setdefault(path, ModuleType(path))

    def find(name: str) -> Any:
        # Python and its tools probe every module for names such as `__path__`.
        for home in () if name.startswith("__") else new_homes:
            if hasattr(import_module(home), name):
                return getattr(import_module(home), name)
        raise AttributeError(f"module {path!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = find
    return module
