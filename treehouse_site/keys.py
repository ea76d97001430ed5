"""The secret key that lives in the data folder."""

import fcntl
import os
import secrets
from pathlib import Path

SECRET_KEY_FILE = "secret-key"


def stored_secret_key(folder: Path) -> str:
    """Return the folder's key, making it if need be. Processes that race all get the same one."""
    file = folder / SECRET_KEY_FILE
    if file.exists() and (key := file.read_text().strip()):
        return key
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(file, "a+", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
        fcntl.flock(stream, fcntl.LOCK_EX)
        stream.seek(0)
        if not (key := stream.read().strip()):
            key = secrets.token_urlsafe(50)
            stream.write(f"{key}\n")
            stream.flush()
            os.fsync(stream.fileno())
    return key
