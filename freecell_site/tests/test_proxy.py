"""The recipe in deploy/, run for real: nginx with TLS on loopback, in front of the site."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack
from urllib.parse import urlencode
from urllib.request import HTTPSHandler

import pytest

from benchmarks.clients import parts_of
from freecell_site.serve.roles import IDLE_CONNECTION_SECONDS
from games.rules.text import MAX_BYTES
from tests.running_site import ROOT, RunningSite, free_port, wait_for
from tests.visitor import Visitor

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
pytestmark = pytest.mark.skipif(not NGINX, reason="nginx isn't installed")


def write_configuration(folder, tls_port, site_port, live_port):
    recipe = (ROOT / "deploy/nginx.conf").read_text()
    for theirs, ours in {
        "/etc/letsencrypt/live/freecell.example.org": folder,
        "/var/log/nginx": folder,
        "freecell.example.org": "localhost",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{tls_port}",
        "127.0.0.1:18000": f"127.0.0.1:{live_port}",
        "127.0.0.1:8000": f"127.0.0.1:{site_port}",
    }.items():
        assert theirs in recipe
        recipe = recipe.replace(theirs, str(ours))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    outer = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{outer} http {{ access_log off; {scratch}\n{recipe}}}")


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    self_signed = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 "
        "-subj /CN=localhost -addext subjectAltName=DNS:localhost "
        "-keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(self_signed.split(), cwd=folder, check=True, capture_output=True)
    recipe = (ROOT / "deploy/site.env").read_text()
    env = dict(
        re.findall(r"(?m)^(\w+)=(.*)", recipe.replace("freecell.example.org", f"localhost:{port}"))
    )
    env["FREECELL_WEB_PROCESSES"], live_port = "1", free_port()
    with RunningSite(
        roles=["web", "live"], migrated=True, env=env, arguments=["--live-port", str(live_port)]
    ) as site:
        write_configuration(folder, port, site.port, live_port)
        nginx = subprocess.Popen([NGINX, "-e", folder / "errors", "-c", folder / "nginx.conf"])
        try:
            wait_for(lambda: is_open(port), "nginx", seconds=20)
            trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
            site.outsider = lambda: Visitor(env["FREECELL_PUBLIC_URL"], HTTPSHandler(context=trust))
            site.connect = lambda: trust.wrap_socket(
                socket.create_connection(("127.0.0.1", port)), server_hostname="localhost"
            )
            site.access_log = folder / "freecell.log"
            yield site
        finally:
            nginx.terminate()
            nginx.wait()


def test_djangos_deployment_check_is_clean(site):
    assert "no issues (0 silenced)" in site.command("check", "--deploy").stdout


def test_a_player_signs_up_over_tls_and_gets_secure_cookies(site):
    ada = site.outsider().sign_up("ada")
    home = ada.get("/")

    assert "/players/ada/" in home.text
    assert "max-age=31536000" in home.headers["Strict-Transport-Security"]
    assert {cookie.name for cookie in ada.jar if cookie.secure} >= {"sessionid", "csrftoken"}


def test_a_stream_comes_through_at_once(site):
    page = site.outsider().get("/").text
    assert 'data-port=""' in page
    query = urlencode({"grant": parts_of(page)["live"]["grant"]})
    with site.connect() as stream, stream.makefile() as lines:
        stream.settimeout(20)
        stream.sendall(f"GET /live/?{query} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        messages = (line for line in lines if line.startswith("data: "))
        next(messages)
        site.python("from common.live.topics import publish; publish('championship')")
        assert "championship" in next(messages)


def test_other_hosts_and_origins_are_refused(site):
    visitor = site.outsider()
    visitor.get("/accounts/login/")

    assert visitor.get("/", {"Host": "elsewhere.test"}).status == 400
    assert visitor.post("/accounts/login/", {}, {"Origin": "https://elsewhere.test"}).status == 403
    assert visitor.post("/accounts/login/", {}).status == 200


def test_a_monitor_can_ask_for_health_without_tls(site):
    assert site.visitor().get("/healthz").json()["database"]


def test_the_proxys_log_holds_no_reset_link(site):
    site.outsider().get("/accounts/reset/MQ/a-token/")

    wait_for(lambda: "/accounts/reset/" in site.access_log.read_text(), "the log", seconds=20)
    assert "a-token" not in site.access_log.read_text()


@pytest.mark.parametrize(
    "start", ["Content-Length: 9999\r\n\r\nname=", "Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n"]
)
def test_stalled_uploads_hold_none_of_the_sites_threads(site, start):
    upload = (
        "POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nOrigin: https://localhost\r\n"
        f"Cookie: csrftoken={'a' * 32}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
    )
    with ExitStack() as stalled:
        for _ in range(8):
            stalled.enter_context(site.connect()).sendall((upload + start).encode())

        assert site.outsider().get("/").status == 200


def test_the_proxy_drops_an_idle_connection_before_the_site_does():
    upstream = re.search(r"(?s)upstream freecell \{.*?\}", (ROOT / "deploy/nginx.conf").read_text())

    assert int(re.search(r"keepalive_timeout (\d+)s;", upstream[0])[1]) < IDLE_CONNECTION_SECONDS


def test_a_paste_too_large_for_the_proxy_is_told_the_limit(site):
    answer = site.outsider().post("/games/1/post/", {"solution": "x" * 6_500_000})

    assert answer.status == 413
    assert f"at most {MAX_BYTES // 1024} KB" in answer.text
