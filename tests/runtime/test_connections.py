"""Connections that died while idle, proxies and TLS."""

import datetime as dt
import socket
import ssl
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tool_receipts.backends.aws.invoker import LambdaInvoker
from tool_receipts.runtime import aws
from tool_receipts.runtime.deadline import Deadline
from tool_receipts.runtime.http import HttpError, Urllib3Http
from tool_receipts.schemas.settings import Settings


class ResetsOnReuse(BaseHTTPRequestHandler):
    """As Lambda's network does to a connection that it has purged."""

    protocol_version, is_used = "HTTP/1.1", False

    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.is_used:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.connection.close()
            self.close_connection = True
            return
        self.is_used = True
        self.server.served.append((self.path, self.headers["Proxy-Authorization"]))
        self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{}")

    def do_POST(self):
        self.do_GET()

    def do_CONNECT(self):
        self.server.served.append((self.path, None))
        self.send_error(502)


@pytest.fixture
def server():
    server = ThreadingHTTPServer(("127.0.0.1", 0), ResetsOnReuse)
    server.served, server.url = [], f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def get(http, url):
    return http.request("GET", url, headers={}, deadline=Deadline.within(20))


def test_a_provider_is_reached_over_a_new_connection(server):
    http = Urllib3Http(Settings())
    assert [get(http, server.url).status for _ in range(3)] == [200] * 3


def test_so_is_a_function_which_still_runs_once(server, monkeypatch, request):
    monkeypatch.setenv("AWS_ENDPOINT_URL", server.url)
    aws.client.cache_clear()
    request.addfinalizer(aws.client.cache_clear)
    assert [LambdaInvoker("")("weather", {}) for _ in range(3)] == [{}] * 3
    assert len(server.served) == 3


def test_so_is_a_secret(server, monkeypatch, request):
    monkeypatch.setenv("AWS_ENDPOINT_URL", server.url)
    aws.client.cache_clear()
    request.addfinalizer(aws.client.cache_clear)
    for _ in range(3):
        aws.client("secretsmanager").get_secret_value(SecretId="token")
    assert len(server.served) == 3


def test_a_stream_takes_a_connection_only_while_it_is_surely_alive_and_is_never_sent_twice(server, monkeypatch):
    http = Urllib3Http(Settings())

    def post(at):
        monkeypatch.setattr("tool_receipts.runtime.http.time", SimpleNamespace(time=lambda: at))
        return b"".join(http.stream("POST", server.url, headers={}, body=b"{}", deadline=Deadline.within(20)).chunks)

    assert [post(at=100), post(at=102)] == [b"{}"] * 2
    with pytest.raises(HttpError):
        post(at=103)
    assert (post(at=103), len(server.served)) == (b"{}", 3)


def test_https_is_tunnelled_through_the_environments_proxy(server, monkeypatch):
    monkeypatch.setenv("https_proxy", server.url)
    monkeypatch.setenv("no_proxy", "")
    with pytest.raises(HttpError):
        get(Urllib3Http(Settings()), "https://rates.example/latest")
    assert server.served[:1] == [("rates.example:443", None)]


def test_the_environments_proxy_is_used_but_not_for_loopback(server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url.replace("//", "//me:p%40ss@"))
    monkeypatch.setenv("no_proxy", "")
    http = Urllib3Http(Settings())
    get(http, "http://rates.example/latest")
    get(http, f"{server.url}/near")
    assert server.served == [("http://rates.example/latest", "Basic bWU6cEBzcw=="), ("/near", None)]


def self_signed(name):
    """A key and its certificate, in PEM."""
    key, now = ec.generate_private_key(ec.SECP256R1()), dt.datetime.now(dt.UTC)
    subject, day = x509.Name.from_rfc4514_string(f"CN={name}"), dt.timedelta(1)
    terms = x509.CertificateBuilder(subject, subject, key.public_key(), 1, now - day, now + day)
    certificate = terms.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return secret + certificate.sign(key, SHA256()).public_bytes(Encoding.PEM)


def test_tls_needs_a_trusted_certificate_for_the_host_and_reads_those_it_trusts_once(server, monkeypatch, tmp_path):
    (pem := tmp_path / "server.pem").write_bytes(self_signed("localhost"))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    accept = server.get_request
    server.get_request = lambda: (context.wrap_socket(accept()[0], server_side=True), ("127.0.0.1", 0))
    url = f"https://localhost:{server.server_port}"
    with pytest.raises(HttpError, match="SSLError"):
        get(Urllib3Http(Settings()), url)
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    http = Urllib3Http(Settings())
    with pytest.raises(HttpError, match="SSLError"):
        get(http, url.replace("localhost", "127.0.0.1"))
    pem.unlink()
    assert get(http, url).status == 200
