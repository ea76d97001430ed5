"""What an operator does with deploy/install. It runs inside the machine that `run` boots."""

import json
import os
import random
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from tests.servers import accepts, wait_for
from tests.site.browsers import Browser, Match, events

NAME = "club.example.org"
SITE = f"https://{NAME}"
INSTALL = "/src/new/deploy/install"
INSTALL_CADDY = """apt-get update &>/dev/null
apt-get install -y -o Dpkg::Options::=--force-confold caddy python3-venv &>/dev/null"""
CADDYFILE = Path("/etc/caddy/Caddyfile")
USE_PEBBLE = "cert_issuer acme {\n\t\tdir https://localhost:14000/dir\n\t}"
OTHER_SITE = 'other.example.org {\n\trespond "Another site"\n}\n'


def sh(script: str, status: int = 0) -> str:
    done = subprocess.run(
        ["bash", "-ec", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    print(f"$ {script.strip().splitlines()[0]}\n{done.stdout[-1500:]}", end="")
    assert done.returncode == status, done.returncode
    return done.stdout


def connect() -> None:
    """The site's name is at an address that leads here but is on no interface, as behind NAT."""
    sh("""
        ip address add 192.0.2.10/32 dev lo
        ip route add local 192.0.2.20 dev lo
        ip netns add elsewhere
        ip link add out type veth peer in netns elsewhere
        ip address add 198.51.100.1/24 dev out && ip link set out up
        ip -n elsewhere address add 198.51.100.2/24 dev in && ip -n elsewhere link set in up
    """)
    Path("/etc/hosts").write_text(
        f"127.0.0.1 localhost {socket.gethostname()}\n192.0.2.10 other.example.org\n"
        f"192.0.2.20 {NAME}\n198.51.100.2 wrong.example.org\n"
    )


def start_pebble() -> None:
    trusted = "/usr/local/share/ca-certificates"
    pebble = {"listenAddress": "127.0.0.1:14000", "managementListenAddress": "127.0.0.1:15000"}
    pebble |= {"certificate": f"{trusted}/pebble.crt", "privateKey": "/root/pebble.key"}
    ports = {"httpPort": 80, "tlsPort": 443}
    Path("/root/pebble.json").write_text(json.dumps({"pebble": pebble | ports}))
    sh(f"""
        openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost 2>/dev/null \\
            -addext subjectAltName=DNS:localhost -keyout /root/pebble.key -out {trusted}/pebble.crt
        systemd-run -q -E PEBBLE_VA_NOSLEEP=1 -E PEBBLE_WFE_NONCEREJECT=0 \\
            pebble -config /root/pebble.json
    """)
    wait_for(lambda: accepts(15000))
    sh(f"""
        curl -sS --cacert {trusted}/pebble.crt https://localhost:15000/roots/0 >{trusted}/root.crt
        update-ca-certificates >/dev/null
    """)
    CADDYFILE.parent.mkdir()


def wait_until_up() -> None:
    sh(f"curl -fs --retry 90 --retry-max-time 90 --retry-all-errors {SITE}/healthz")


def refused(command: str, words: str) -> None:
    said = sh(command, status=1)
    assert words in said
    assert said.count("\n") == 1


def new_machine() -> None:
    start_pebble()
    stock = sh("dpkg --fsys-tarfile /srv/debs/caddy_*.deb | tar -xO ./etc/caddy/Caddyfile")
    before = f"{{\n\t{USE_PEBBLE}\n}}\n{stock}{OTHER_SITE}"
    CADDYFILE.write_text(before)
    sh("useradd -m ada; echo 'ada ALL=NOPASSWD: ALL' >/etc/sudoers.d/ada")

    refused(f"sudo -u ada {INSTALL} {NAME}", "sudo")
    refused(f"{INSTALL} 192.0.2.10", "not a domain name")
    sh("systemd-run -q -u squatter python3 -m http.server 443")
    wait_for(lambda: accepts(443))
    refused(f"{INSTALL} {NAME}", "Port 443 is taken by python3")
    sh("systemctl stop squatter; systemd-run -q python3 -m http.server 8000")
    refused(f"{INSTALL} missing.example.org", "has no address")
    assert "points at 198.51.100.2" in sh(f"{INSTALL} wrong.example.org", status=1)
    assert not Path("/etc/treehouse.env").exists()

    said = sh(f"{INSTALL} {NAME}")
    assert CADDYFILE.read_text() == f"{before}import /etc/caddy/treehouse.caddy\n"
    assert sh("curl -sS --retry 5 --retry-all-errors https://other.example.org").endswith("site")
    assert f"{SITE}/" in sh(f"curl -sSI http://{NAME}/")
    owners_link = re.findall(rf"{SITE}(/invite/\S+)", said)[0]
    assert Browser(SITE).get(owners_link).status_code < 400
    refused(f"{INSTALL} other.example.org", f"site is {NAME}")

    match = Match.start(SITE)
    with events(SITE, match.path) as versions:
        first = next(versions)
        match.move()
        assert next(versions) > first
    time.sleep(24)
    assert not sh("ss -Htn state established '( dport = :8001 )'"), "Caddy must hang up first."

    sh("systemctl stop treehouse")
    assert Browser(SITE).get(owners_link).status_code == 503
    assert owners_link not in sh("journalctl --sync; journalctl -q -u caddy")
    sh("systemctl start treehouse")
    wait_until_up()
    match.finish(random.Random(1), most_moves=200)

    Path("/home/ada/game.txt").write_text(match.record())
    as_ada = "cd /home/ada; sudo -u ada treehouse"
    sh(f"{as_ada} verify game.txt; {as_ada} check --deploy; {as_ada}")
    assert f"{SITE}/invite/" in sh(f"{as_ada} invite")
    assert "$5 100%n" in sh(f"{as_ada} shell -v 0 -c 'print(\"$5 100%n\")'")
    refused(f"{as_ada} backup game.txt", "not a Treehouse backup")
    sh(f"{as_ada} backup 'my site.backup'")
    assert Path("/home/ada/my site.backup").owner() == "ada"
    later = Match.start(SITE)
    sh(f"{as_ada} restore --force 'my site.backup'")
    wait_until_up()
    assert Browser(SITE).get(later.path).status_code == 404

    sh(INSTALL)
    assert CADDYFILE.read_text().count("import") == 1
    assert match.browsers[0].table(match.path).status == "finished"
    assert len([*Path("/opt/treehouse-versions").iterdir()]) == 1


def old_site() -> None:
    """Release 1.1, set up as its own manual says."""
    start_pebble()
    shipped = Path("/src/1.1/deploy/Caddyfile").read_text().replace("treehouse.example.org", NAME)
    CADDYFILE.write_text(shipped.replace("\n{\n", f"\n{{\n\t{USE_PEBBLE}\n", 1) + OTHER_SITE)
    sh(f"""
        {INSTALL_CADDY}
        unset PYTHONPATH
        useradd --system treehouse
        python3 -m venv /opt/treehouse
        cd /src/1.1
        /opt/treehouse/bin/pip install -q -c requirements.txt .
        printf 'SITE_URL={SITE}\\nTREEHOUSE_TRUSTED_PROXIES=127.0.0.1\\n' >/etc/treehouse.env
        cp deploy/treehouse.service /etc/systemd/system/
        systemctl enable -q --now treehouse caddy
    """)
    wait_until_up()
    match = Match.start(SITE)
    match.move()
    table = match.mover()[1]

    # The worst case: it migrates the database, and then fails.
    shutil.copytree("/src/new", "/src/broken")
    sh("sed -i 's/^    startup.prepare()/&; 1 \\/ 0/' /src/broken/treehouse_site/server/serving.py")
    said = sh(f"/src/broken/deploy/install {NAME}", status=1)
    assert "ZeroDivisionError" in said
    assert "The old version is running again" in said
    assert match.mover()[1] == table
    assert "guest_link" not in sh("treehouse help | tr -d '\\n'")

    assert "is running at" in sh(f"{INSTALL} {NAME}")
    assert "guest_link" in sh("treehouse help | tr -d '\\n'")
    assert match.mover()[1] == table
    match.finish(random.Random(1), most_moves=200)
    assert f"{NAME} {{" not in CADDYFILE.read_text()
    sh("treehouse audit; ls /var/backups/treehouse /opt/treehouse-versions")


def own_proxy() -> None:
    """Caddy stands in for any proxy. The connection to the machine drops during an upgrade."""
    start_pebble()
    before = f"{{\n\t{USE_PEBBLE}\n}}\n{OTHER_SITE}{NAME} {{\n\treverse_proxy localhost:8000\n}}\n"
    CADDYFILE.write_text(before)
    sh(f"{INSTALL_CADDY}; systemctl start caddy")
    refused(f"{INSTALL} {NAME}", "Caddy already has a site")
    assert "Your proxy must pass" in sh(f"{INSTALL} --own-proxy {NAME}")
    match, version = Match.start(SITE), Path("/opt/treehouse").readlink()
    assert "/invite/" in sh("script -qec 'treehouse invite' /dev/null")  # At a terminal.
    assert "files that it wrote" in sh("treehouse dumpdata games.Seat -o seats.json")

    with subprocess.Popen(INSTALL, stdout=subprocess.PIPE, start_new_session=True) as upgrade:
        assert any(line.startswith(b"Trying") for line in upgrade.stdout or [])
        time.sleep(2)
        os.killpg(upgrade.pid, signal.SIGHUP)
    assert [*Path("/opt/treehouse-versions").iterdir()] == [version]
    assert CADDYFILE.read_text() == before
    match.move()


def after_a_reboot() -> None:
    wait_until_up()
    assert sh("curl -sS https://other.example.org") == "Another site"
    Match.start(SITE).move()


connect()
globals()[sys.argv[1]]()
