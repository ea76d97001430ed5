"""A real site that is started with no settings, and set up at the desk alone."""

import re
import zipfile
from urllib.parse import urlsplit

from tests.club.steps import accept
from tests.people import Person, soup
from tests.post_office import PostOffice
from tests.servers import Server, wait_for


def test_an_owner_sets_up_mail_and_downloads_a_backup_that_restores(tmp_path):
    office, backup = PostOffice(), tmp_path / "site.backup"
    office.open()
    with Server(tmp_path / "data", {"TREEHOUSE_WORKERS": "2", "EMAIL_URL": ""}) as server:
        link = wait_for(lambda: re.search(r"no owner yet.* (\S+)\n", server.log))[1]
        olive = Person("Olive", server.url)
        accept(olive, urlsplit(link).path, "Olive")
        game = olive.create()

        mail = {"host": "127.0.0.1", "port": office.port, "sender": "club@example.org"}
        assert olive.post("/desk/mail/", **mail, test_to="o@example.org").status_code == 302
        # A web process takes this one, and the worker sends it.
        assert olive.post("/desk/health/test-mail/", email="o@example.org").status_code == 302
        wait_for(lambda: len(office.letters) == 2)
        office.close()

        answer = olive.post("/desk/backups/download/")
        assert answer.headers["Content-Disposition"].startswith("attachment")
        backup.write_bytes(answer.content)
        assert zipfile.ZipFile(backup).testzip() is None
        assert "last left the server" in soup(olive.get("/desk/backups/")).text
        assert "Downloaded a backup" in olive.get("/desk/log/").text
        assert not list((tmp_path / "data" / "backups").glob(".*"))
        assert not (tmp_path / "data" / "site.json").stat().st_mode & 0o077

        server.stop()
        assert server.run("restore", "--force", str(backup)).returncode == 0
        server.start()
        assert Person(site=server.url).get(game).status_code == 200
