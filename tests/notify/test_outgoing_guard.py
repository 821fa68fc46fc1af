"""The resolver and the socket are both faked: nothing here touches a network."""

import socket
import ssl
import threading
from unittest import mock

import pytest
from django.core.exceptions import ImproperlyConfigured

from notify import outgoing
from notify.outgoing import Fault, Unanswered, checked_url
from operations.environment import private_hosts

PUBLIC = "93.184.216.34"
OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok"


class Network:
    def __init__(self):
        self.answers, self.looked_up, self.connected, self.unreachable = [[PUBLIC]], [], [], set()
        self.socket = mock.Mock()
        self.socket.send.side_effect = len
        self.socket.recv.side_effect = [OK]
        self.tls = mock.Mock()
        self.tls.wrap_socket.return_value = self.socket

    def getaddrinfo(self, host, port, **options):
        self.looked_up.append(host)
        return [(0, 0, 0, "", (address, port)) for address in self.answers.pop(0)]

    def create_connection(self, address, *args, **options):
        self.connected.append(address)
        if address[0] in self.unreachable:
            raise ConnectionRefusedError
        return self.socket


@pytest.fixture(autouse=True)
def network(monkeypatch):
    fake = Network()
    monkeypatch.setattr(socket, "getaddrinfo", fake.getaddrinfo)
    monkeypatch.setattr(socket, "create_connection", fake.create_connection)
    monkeypatch.setattr(socket.socket, "connect", mock.Mock(side_effect=AssertionError("a real socket")))
    monkeypatch.setattr(outgoing, "_tls", lambda: fake.tls)
    return fake


def post(url="https://hooks.example/a"):
    return outgoing.post(url, b"{}", {})


def fault_of(*url):
    with pytest.raises(Unanswered) as caught:
        post(*url)
    return caught.value.fault


NOT_PUBLIC = """
    127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.9 192.0.2.1 198.18.0.1 224.0.0.1
    240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fec0::1 ff0e::1 2001:db8::1 ::ffff:127.0.0.1
    ::ffff:10.0.0.1 ::ffff:0:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::a00:1 2002:a00:1:: 2001::f5ff:fffe
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_a_name_with_any_address_that_is_not_public_is_never_connected_to(network, address):
    network.answers = [[PUBLIC, address]]
    assert (fault_of(), network.connected) == (Fault.NOT_PUBLIC, [])


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}"])
def test_it_connects_to_the_very_address_that_it_checked_and_verifies_the_name(network, monkeypatch, address):
    monkeypatch.setenv("HTTPS_PROXY", "http://proxy.example:3128")
    network.answers = [[address], ["10.0.0.1"]]

    assert post().body == b"ok"

    assert (network.looked_up, network.connected) == (["hooks.example"], [(address, 443)])
    assert network.tls.wrap_socket.call_args.kwargs == {"server_hostname": "hooks.example"}
    assert fault_of() is Fault.NOT_PUBLIC


def test_the_next_address_is_tried_when_one_is_unreachable(network):
    network.answers, network.unreachable = [["2606:2800:220:1::1", PUBLIC]], {"2606:2800:220:1::1"}
    assert (post().status, network.connected[-1]) == (200, (PUBLIC, 443))


def test_a_redirect_is_an_answer_and_is_not_followed(network):
    network.socket.recv.side_effect = [b"HTTP/1.1 307 Go\r\nLocation: https://b.example/\r\nContent-Length: 0\r\n\r\n"]
    assert (post().status, network.looked_up) == (307, ["hooks.example"])


def test_an_endless_answer_is_cut(network):
    network.socket.recv.side_effect = [b"HTTP/1.1 200 OK\r\n\r\n", *[b"x" * 5000] * 100]
    assert (len(post().body), network.socket.recv.call_count) == (outgoing.ANSWER_BYTES, 5)


def test_a_server_that_drips_bytes_runs_out_of_time(network, monkeypatch):
    network.socket.recv.side_effect = [bytes([byte]) for byte in OK]
    monkeypatch.setattr(outgoing, "time", mock.Mock(monotonic=lambda: network.socket.recv.call_count * 4))
    assert (fault_of(), network.socket.recv.call_count) == (Fault.TIMEOUT, 4)


def test_a_resolver_that_hangs_runs_out_of_time(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(socket, "getaddrinfo", lambda *args, **options: released.wait(5) and [])
    monkeypatch.setattr(outgoing, "TOTAL_SECONDS", 0.02)
    assert fault_of() is Fault.TIMEOUT
    released.set()


def test_each_way_to_fail_is_named(network, monkeypatch):
    network.answers = [[PUBLIC]] * 2
    network.socket.recv.side_effect = [b"not HTTP\r\n\r\n"]
    assert fault_of() is Fault.NO_CONNECTION
    network.tls.wrap_socket.side_effect = ssl.SSLCertVerificationError
    assert fault_of() is Fault.TLS
    monkeypatch.setattr(socket, "getaddrinfo", mock.Mock(side_effect=socket.gaierror))
    assert fault_of() is Fault.UNKNOWN_HOST


def test_the_operator_allows_a_private_host_by_name_and_port(network, settings, monkeypatch):
    monkeypatch.setenv("WEBHOOK_PRIVATE_HOSTS", "Bot.lan:8080, [fd00::5]")
    settings.WEBHOOK_PRIVATE_HOSTS = private_hosts()
    network.answers = [["10.0.0.5"]] * 3

    assert post(checked_url("http://bot.lan:8080/")).status == 200
    assert checked_url("http://[fd00::5]:9/a") == "http://[fd00::5]:9/a"
    assert {fault_of("https://bot.lan:22/"), fault_of("https://other.lan:8080/")} == {Fault.NOT_PUBLIC}


@pytest.mark.parametrize("value", ["http://bot.lan", "bot.lan:port", "*.lan", "10.0.0.0/8"])
def test_a_malformed_list_of_private_hosts_is_refused_by_name(monkeypatch, value):
    monkeypatch.setenv("WEBHOOK_PRIVATE_HOSTS", value)
    with pytest.raises(ImproperlyConfigured, match="WEBHOOK_PRIVATE_HOSTS"):
        private_hosts()


def test_the_demo_does_not_even_look_a_name_up(network, settings):
    settings.DEMO = True
    assert (fault_of(), network.looked_up) == (Fault.DEMO, [])


MALFORMED = ["", "a.example", "http://a.example/", "ftp://a.example/", "https:///a", "https://me:pw@a.example/"]
MALFORMED += [
    "https://a.example:99999/",
    "https://a..example/",
    "https://xn--/",
    "https://[::1",
    "https://a.example/\0",
]


@pytest.mark.parametrize(
    ("url", "code"),
    [(url, "bad_url") for url in MALFORMED]
    + [(url, "private_host") for url in ("https://10.0.0.1/", "https://[::ffff:10.0.0.1]/", "http://localhost:9/")],
)
def test_a_url_that_cannot_work_is_refused_when_it_is_typed(refused, url, code):
    with refused(code):
        checked_url(url)
