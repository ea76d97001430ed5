"""The site's own settings, on a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="treehouse-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["TREEHOUSE_DATA_DIR"] = _folder
os.environ["EMAIL_URL"] = "consolemail://"

from treehouse_site.settings import *  # noqa: E402, F403

# A file, so that the threads of a race test share it as the threads of a server do.
if "sqlite" in DATABASES["default"]["ENGINE"]:  # noqa: F405
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}  # noqa: F405

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
