"""A link for someone else has an address that their phone can reach, and a QR code that says the same."""

import re
import socket

import ifaddr
import pytest
import pyvips
import zxingcpp
from django.urls import reverse
from PIL import Image

from administration import campaigns, invitations
from campaign.models import User
from operations.management.commands.serve import _greeting
from operations.serving import Address
from tests.api.client import Api
from web import sharing

ON_WIFI = "http://192.168.1.5:8000"
LOOPBACK = {"lo": "127.0.0.1"}
LAPTOP = {**LOOPBACK, "docker0": "172.17.0.1", "vboxnet0": "192.168.56.1", "eth0": "10.1.2.3", "wlan0": "192.168.1.5"}


@pytest.fixture
def machine(settings, monkeypatch, tmp_path):
    """Describe the machine that serves the site. Whatever is asked of it, it opens no socket and looks up no name."""

    def describe(listens="0.0.0.0", adapters=LAPTOP, container=False, **changed):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(sharing, "_CONTAINER_MARKS", [tmp_path] if container else [])
        monkeypatch.setattr(sharing, "LISTENER", sharing.Listener(listens, 8000))
        for name, value in {"ALLOWED_HOSTS": ["*"], **changed}.items():
            setattr(settings, name, value)
        for name in ("socket", "getaddrinfo", "gethostbyname"):
            monkeypatch.setattr(socket, name, None)

    return describe


def scanned(html):
    """What a camera reads from each QR code, drawn on a dark page."""
    codes = []
    for svg in re.findall(r'QR code">\s*(<svg.*?</svg>)', html, re.DOTALL):
        drawn = pyvips.Image.svgload_buffer(svg.encode(), scale=5).flatten(background=[15, 26, 37]).cast("uchar")
        picture = Image.frombytes("RGB", (drawn.width, drawn.height), bytes(drawn.write_to_memory()))
        assert picture.getpixel((19, 19)) == (255, 255, 255), "A scanner needs four light modules around the code."
        codes += [code.text for code in zxingcpp.read_barcodes(picture)]
    return codes


def copied(html):
    return re.findall(r'readonly\s+value="([^"]*)"', html)


def members_page(master, host="localhost:8000", **environment):
    invitations.invite(master.call)
    address = reverse("members", args=[master.member.campaign_id])
    return master.client.get(address, headers={"Host": host, "Accept-Language": "en"}, **environment).text


@pytest.mark.parametrize(
    ("host", "described", "address"),
    [
        *((host, {}, ON_WIFI) for host in ("localhost", "127.0.0.1", "[::1]", "0.0.0.0", "voyage.localhost")),
        ("localhost", {"SITE_URL": "https://voyage.example.org"}, "https://voyage.example.org"),
        ("living-room.local", {}, "http://living-room.local:8000"),
        ("localhost", {"listens": "10.1.2.3"}, "http://10.1.2.3:8000"),
        ("localhost", {"adapters": {"tun0": "192.168.8.2", "eth0": "10.1.2.3"}}, "http://10.1.2.3:8000"),
        ("[::1]", {"listens": "::", "adapters": {**LAPTOP, "en0": ("fd00::5", 0, 0)}}, "http://[fd00::5]:8000"),
    ],
)
def test_an_invitation_and_its_code_have_an_address_that_a_phone_reaches(master, machine, host, described, address):
    machine(**described)
    html = members_page(master, f"{host}:8000")
    assert scanned(html) == copied(html) != []
    assert all(link.startswith(f"{address}/join/") for link in copied(html))
    assert ("the same Wi-Fi" in html) == address.startswith("http://")


@pytest.mark.parametrize(
    ("described", "browser", "step"),
    [
        ({"listens": "127.0.0.1"}, {}, "serve --host 0.0.0.0"),
        ({"DEMO": True}, {}, "start a site of your own"),
        ({"adapters": {**LOOPBACK, "docker0": "172.17.0.1", "eth0": "169.254.3.4"}}, {}, "Connect it to your Wi-Fi"),
        ({"SITE_URL": "http://localhost:8000"}, {}, "SITE_URL=https://"),
        ({"container": True}, {}, "SITE_URL=https://"),
        ({}, {"REMOTE_ADDR": "172.17.0.1"}, "SITE_URL=https://"),
        ({}, {"host": "localhost:9000"}, "SITE_URL=https://"),
    ],
)
def test_where_no_phone_could_reach_the_site_the_page_says_what_to_do(master, machine, described, browser, step):
    machine(**described)
    html = members_page(master, **browser)
    assert (scanned(html), html.count(step), "cannot open links to this site" in html) == ([], 1, True)


def test_the_links_to_a_place_to_a_password_and_for_spectators_are_made_the_same_way(world, master, rival, machine):
    campaigns.admit_spectators(master.call, admitted=True)
    User.objects.filter(pk=rival.user.pk).update(is_active=False)
    client, api, headers = master.client, Api(master), {"Host": "localhost:8000", "Accept-Language": "en"}
    machine()
    for page in [
        client.get(reverse("spectators", args=[world.campaign_id]), headers=headers),
        client.post(reverse("vacant_places"), {"place": rival.member.pk}, headers=headers),
        client.post(reverse("site_accounts"), {"account": world.player.user.pk}, headers=headers),
    ]:
        (link,) = copied(page.text)
        assert (link.startswith(f"{ON_WIFI}/"), scanned(page.text)) == (True, [link])
    listed = api.client.get(f"/api/v1/campaigns/{world.campaign_id}/invitations", headers=headers)
    assert listed.json()["results"][0]["url"].startswith(f"{ON_WIFI}/join/")


@pytest.mark.parametrize(("listens", "line"), [("0.0.0.0", f"{ON_WIFI}/"), ("127.0.0.1", "--host 0.0.0.0")])
def test_serve_prints_the_address_for_phones_or_how_to_get_one(world, machine, listens, line):
    machine()
    assert line in _greeting(Address(listens, 8000), demo=False)
