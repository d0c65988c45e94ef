"""Production settings on the real server, behind Caddy with the Caddyfile that we ship."""

import email
import http.client
import json
import os
import re
import secrets
import shutil
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urljoin

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from jyotisha.ops.services import free_port
from tests.support.chat import eventually
from tests.support.needs import missing
from tests.support.people import PASSWORD
from tests.support.server import MANAGE, serving

# The server here is always on SQLite, so once is enough.
pytestmark = pytest.mark.sqlite

CADDYFILE = Path(__file__).parents[2] / "deploy/Caddyfile"
PRODUCTION = {"JYOTISHA_PRODUCTION": "1", "JYOTISHA_SECRET_KEY": secrets.token_hex(32)}
BIRTH = {
    "name": "Quokka",
    "calendar": "gregorian",
    "date": "1990-05-03",
    "time_kind": "unknown",
    "by_hand": "on",
    "place_query": "Quokka Bay",
    "latitude": "30.6",
    "longitude": "104.1",
    "zone": "Asia/Shanghai",
}


def check_deploy(home, **variables):
    command = [sys.executable, MANAGE, "check", "--deploy", "--fail-level=WARNING"]
    return subprocess.run(command, env={"JYOTISHA_HOME": home, **variables}, capture_output=True, text=True)


def test_djangos_deployment_checks_pass_even_if_debugging_was_left_on(tmp_path):
    assert "no issues (0 silenced)" in check_deploy(tmp_path, **PRODUCTION, JYOTISHA_DEBUG="1").stdout


def test_production_does_not_start_without_a_secret_key(tmp_path):
    check = check_deploy(tmp_path, JYOTISHA_PRODUCTION="1")
    assert check.returncode != 0
    assert "Set JYOTISHA_SECRET_KEY" in check.stderr


@contextmanager
def proxy(home, upstream):
    """Yields its address and a TLS context that trusts it. It stays on loopback and out of the system's trust."""
    if not shutil.which("caddy"):
        missing("Caddy is not installed")
    domain = f"localhost:{free_port()}"
    private = "{\nadmin off\nlocal_certs\nskip_install_trust\ndefault_bind 127.0.0.1\nauto_https disable_redirects\n"
    (home / "Caddyfile").write_text(CADDYFILE.read_text().replace("{\n", private, 1))
    variables = {"PATH": os.environ["PATH"], "HOME": home, "JYOTISHA_DOMAIN": domain, "JYOTISHA_UPSTREAMS": upstream}
    root = home / ".local/share/caddy/pki/authorities/local/root.crt"

    def trusting():
        with suppress(OSError, httpx2.TransportError):
            context = ssl.create_default_context(cafile=root)
            return httpx2.get(f"https://{domain}/healthz", verify=context, trust_env=False).is_success and context

    with subprocess.Popen(["caddy", "run"], cwd=home, env=variables) as caddy:
        try:
            yield f"https://{domain}", eventually(trusting)
        finally:
            caddy.terminate()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("production")
    logged = ["sh", "-c", 'exec "$@" 2>log', "sh", sys.executable, str(MANAGE)]
    variables = {"JYOTISHA_ALLOWED_HOSTS": "localhost", "JYOTISHA_PROXY_COUNT": "1", "HF_HUB_OFFLINE": "1"}
    with serving(home, logged, **PRODUCTION, **variables, EMAIL_URL=f"filemail:///{home}/mail") as direct:
        upstream = direct.removeprefix("http://")
        with proxy(home, upstream) as (url, tls):
            yield SimpleNamespace(home=home, upstream=upstream, url=url, tls=tls)


def visitor(site):
    headers = {"Origin": site.url, "Accept-Language": "en"}
    return httpx2.Client(base_url=site.url, verify=site.tls, headers=headers, trust_env=False, timeout=60)


def post(client, url, fields):
    if "csrftoken" not in client.cookies:
        client.get("/accounts/login/")
    return client.post(url, data=fields, headers={"X-CSRFToken": client.cookies["csrftoken"]})


@pytest.fixture(scope="module")
def member(site):
    """Has confirmed an address by mail, entered a birth and asked a question."""
    with visitor(site) as client:
        post(client, "/accounts/signup/", {"email": "lin@example.com", "password1": PASSWORD})
        [letter] = (site.home / "mail").iterdir()
        text = email.message_from_bytes(letter.read_bytes()).get_payload(decode=True).decode()
        post(client, re.search(rf"{site.url}/accounts/confirm-email/\S+", text)[0], {})
        seen = re.search(r'name="seen" value="(\w+)"', post(client, "/profiles/new/", BIRTH).text)[1]
        post(client, "/profiles/new/", BIRTH | {"step": "save", "seen": seen})
        asked = post(client, "/profiles/1/ask/", {"key": "k", "text": "Is Quokka's work safe?", "topic": "career"})
        assert asked.headers["HX-Redirect"] == "/conversations/1/"
        yield client


def open_socket(site, member, origin):
    cookie = {"Cookie": f"sessionid={member.cookies['sessionid']}"}
    address = f"{site.url.replace('https', 'wss')}/conversations/1/socket/"
    return connect(address, ssl=site.tls, origin=origin, additional_headers=cookie, proxy=None)


def directly(site, method, url, **options):
    with closing(http.client.HTTPConnection(site.upstream, timeout=60)) as connection:
        connection.request(method, url, **options)
        return connection.getresponse()


def test_pages_and_cookies_insist_on_https(site, member):
    page = member.get("/conversations/1/")
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert {cookie.name for cookie in member.cookies.jar if cookie.secure} >= {"sessionid", "csrftoken"}
    assert directly(site, "GET", "/credits/", headers={"Host": "localhost"}).headers["Location"].startswith("https:")


def test_a_health_check_needs_neither_https_nor_the_sites_name(site):
    assert directly(site, "GET", "/healthz", headers={"Host": "web-1:8000"}).status == 200
    assert directly(site, "GET", "/", headers={"Host": "web-1:8000"}).status == 400


def test_scripts_and_their_imports_are_compressed_and_named_by_content(member):
    script = re.search(r"/static/js/chat\.\w{12}\.js", member.get("/conversations/1/").text)[0]
    imported = re.findall(r'from "(.+?)"', member.get(script).text)
    assert imported
    for name in (script, *imported):
        response = member.get(urljoin(script, name), headers={"Accept-Encoding": "gzip"})
        assert "immutable" in response.headers["Cache-Control"], name
        assert response.headers["Content-Encoding"] == "gzip", name


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null", None])
def test_a_socket_opens_only_from_our_own_pages(site, member, origin):
    with pytest.raises(InvalidStatus, match="403"), open_socket(site, member, origin):
        pass


def test_a_socket_delivers_and_then_closes_on_a_frame_of_640_kb(site, member):
    with open_socket(site, member, site.url) as socket:
        assert "Quokka" in socket.recv(60)
        socket.send("x" * 64 * 1024)
        assert socket.ping().wait(60)
        with pytest.raises(ConnectionClosed):
            socket.send("x" * 640 * 1024)
            while True:
                socket.recv(60)


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_of_640_kb_gets_the_page_that_says_so(member, chunked):
    body = b"x" * 640 * 1024
    response = member.post("/credits/", content=iter([body]) if chunked else body)
    assert response.status_code == 413
    assert "The limit is 64 KB" in response.text


def test_a_huge_body_is_refused_before_it_is_sent(site):
    assert directly(site, "POST", "/credits/", headers={"Content-Length": str(2**30)}).status == 413


def test_a_visitor_cannot_dodge_a_throttle_by_naming_another_address(site, member):
    with visitor(site) as client:
        statuses = []
        for number in range(25):
            client.headers["X-Forwarded-For"] = f"192.0.2.{number}"
            statuses.append(post(client, "/accounts/signup/", {"email": "none"}).status_code)
    assert (statuses[0], statuses[-1]) == (200, 429)


def test_the_log_is_json_and_holds_nothing_that_was_typed(site, member):
    member.get("/conversations/", params={"q": "Quokka"})
    log = (site.home / "log").read_text()
    lines = [json.loads(line) for line in log.splitlines()]
    assert {"conversations/", "profiles/<int:pk>/ask/"} <= {line.get("route") for line in lines}
    assert not re.search("Quokka|1990-05|lin@example", log)
