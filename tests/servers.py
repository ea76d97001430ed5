"""A real `treehouse` on a free loopback port, for tests and benchmarks."""

import fcntl
import hashlib
import os
import secrets
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Self, TypeVar
from urllib.parse import urlsplit

T = TypeVar("T")

TREEHOUSE = (sys.executable, "-m", "treehouse_site")
CHECKOUT = Path(__file__).parent.parent
# A developer's own settings must not reach a test's server.
SITE_VARIABLES = ("TREEHOUSE_", "EMAIL_", "DJANGO_", "SITE_URL", "SECRET_KEY", "DATABASE_URL")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition: Callable[[], T], seconds: float = 60) -> T:
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {condition}.")
        time.sleep(0.02)
    return value


def postgres_url() -> str:
    """Return the suite's DATABASE_URL if it is PostgreSQL, else ""."""
    url = os.environ.get("DATABASE_URL", "")
    return url if url.startswith("postgres") else ""


def _administer_postgres(statement: str) -> None:
    import psycopg

    with psycopg.connect(postgres_url(), autocommit=True) as connection:
        connection.execute(statement)


def shared_tables() -> Path:
    """Kept from one run to the next. An outdated table is built again by whoever reads it."""
    folder = CHECKOUT / ".venv" / "test-data" / "solver"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@cache
def _migrated() -> Path:
    def migrate(server: Server) -> None:
        server.run("migrate").check_returncode()

    return _kept_data_folder("migrated", migrate, "games/**/migrations/*.py")


@cache
def _collected() -> Path:
    def start(server: Server) -> None:
        copy_migrated_database(server.data_dir / "treehouse.sqlite3")
        server.launch().wait_until_ready().close()

    sources = "games/**/static/**/*.*", "treehouse_site/server/static_files.py"
    return _kept_data_folder("collected", start, *sources)


def _kept_data_folder(name: str, make: Callable[["Server"], None], *sources: str) -> Path:
    """A data folder that takes seconds to make. It is made again only when its sources change."""
    digest = hashlib.sha256()
    for pattern in ("requirements.txt", *sources):
        for file in sorted(CHECKOUT.glob(pattern)):
            digest.update(bytes(file) + file.read_bytes())
    folder = shared_tables().with_name(name)
    stamp = folder / f"{digest.hexdigest()}.stamp"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # pytest-xdist's workers all ask at once.
        if not stamp.exists():
            shutil.rmtree(folder, ignore_errors=True)
            (folder / "data").mkdir(parents=True)
            make(Server(folder / "data", {"DATABASE_URL": ""}))
            stamp.touch()
    return folder / "data"


def copy_migrated_database(target: Path) -> None:
    """An empty SQLite database, with no migration left to apply."""
    with closing(sqlite3.connect(_migrated() / "treehouse.sqlite3")) as source:
        source.execute("VACUUM INTO ?", [str(target)])
    target.chmod(0o600)


class Server:
    """Use it as a context manager, or call `start` and, at last, `close`.

    It runs on SQLite, or on a fresh database if the suite runs on PostgreSQL. A DATABASE_URL in
    `env` overrides that, and an empty one means SQLite. It can be stopped and started again, on
    the same port and data. The solver's tables take seconds to build, so servers share them
    unless `own_tables` is set. For a true first start, with an empty folder, use `launch`.
    """

    def __init__(
        self,
        data_dir: Path,
        env: Mapping[str, str] | None = None,
        command: Sequence[str] = TREEHOUSE,
        *,
        own_tables: bool = False,
    ) -> None:
        self.data_dir, self.command, self._own_tables = data_dir, command, own_tables
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(SITE_VARIABLES)}
        self.env |= {"PORT": str(free_port()), "TREEHOUSE_DATA_DIR": str(data_dir)}
        self.env |= {"PYTHONUNBUFFERED": "1", "PYTHONPATH": str(CHECKOUT), **(env or {})}
        self.port = int(self.env["PORT"])
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = data_dir.with_name(f"{data_dir.name}-{self.port}.log")
        self.process: subprocess.Popen[bytes] | None = None
        self._log_start = 0
        self._database = ""
        if postgres_url() and "DATABASE_URL" not in self.env:
            self._database = f"treehouse_{secrets.token_hex(6)}"
            _administer_postgres(f"CREATE DATABASE {self._database}")
            url = urlsplit(postgres_url())
            self.env["DATABASE_URL"] = url._replace(path=self._database).geturl()

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def log(self) -> str:
        """All that it has printed, over every start. Console mail is here too."""
        return self.log_file.read_text() if self.log_file.exists() else ""

    def start(self) -> Self:
        if not self.data_dir.exists() and self.env["PYTHONPATH"] == str(CHECKOUT):
            shutil.copytree(_collected() / "static", self.data_dir / "static")
            if not self.env.get("DATABASE_URL"):
                copy_migrated_database(self.data_dir / "treehouse.sqlite3")
        return self.launch().wait_until_ready()

    def launch(self) -> Self:
        """Start it without waiting."""
        self.log_file.parent.mkdir(parents=True, exist_ok=True)
        if not (self._own_tables or (self.data_dir / "solver").exists()):
            self.data_dir.mkdir(exist_ok=True)
            (self.data_dir / "solver").unlink(missing_ok=True)  # A link from an earlier run.
            (self.data_dir / "solver").symlink_to(shared_tables())
        self._log_start = len(self.log)
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                env=self.env,
                cwd=self.log_file.parent,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    def wait_until_ready(self) -> Self:
        def ready() -> bool:
            if self.process is None or self.process.poll() is not None:
                raise RuntimeError(f"The server did not start:\n{self.log}")
            return "Treehouse is running" in self.log[self._log_start :]

        wait_for(ready, seconds=180)
        return self

    def run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Run `treehouse ARGUMENTS` on this server's data, whether or not it is serving."""
        return subprocess.run(
            [*self.command, *arguments],
            env=self.env,
            cwd=self.log_file.parent,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def stop(self) -> None:
        """SIGTERM, as an operator would."""
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(30)
            except subprocess.TimeoutExpired:
                self.kill()
                raise
            self.process = None

    def kill(self) -> None:
        """SIGKILL to all of its processes at once."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None
            wait_for(lambda: not self.listening())

    def listening(self) -> bool:
        return accepts(self.port)

    def close(self) -> None:
        """Stop it, and drop the PostgreSQL database that was made for it."""
        self.stop()
        if self._database:
            _administer_postgres(f"DROP DATABASE {self._database} WITH (FORCE)")
            self._database = ""
