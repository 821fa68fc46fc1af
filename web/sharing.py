"""The address to put in a link for someone else, such as an invitation, and why there may be none.

This machine's addresses are read from the operating system. Nothing is sent, and no name is looked up.
"""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# Adapters that lead to containers, to virtual machines or into a VPN, where a phone in the same room is not.
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|podman|br-|bridge\d|cni|lx[cd]br|veth|virbr|vmnet|vboxnet|u?tun|tap|wg|zt)"
    r"|tailscale|wireguard|virtualbox|vmware|hyper-v|vpn",
    re.IGNORECASE,
)
_CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))
_HOME_NETWORKS = ip_network("192.168.0.0/16")

Obstacle = Literal["demo", "site_url", "loopback", "forwarded", "no_network"]


@dataclass
class Listener:
    ip: str = "127.0.0.1"
    port: int = 0


# Where this process serves the site. `serve` fills it in.
LISTENER = Listener()


@dataclass(frozen=True)
class SharedAddress:
    """The site's address for other devices. With an `obstacle` they have none, and `url` serves this machine only."""

    url: str
    obstacle: Obstacle | None = None

    @property
    def reachable_url(self) -> str:
        return "" if self.obstacle else self.url

    @property
    def needs_same_network(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        ip = _as_ip(host)
        return not ip.is_global if ip else "." not in host or host.endswith((".local", ".lan", ".home.arpa"))


def site_address(request: HttpRequest) -> str:
    """Return the site's address, for a link that the reader uses themselves.

    A link for someone else takes `shared_address`. Mail must use `SITE_URL`, as the Host header can be forged.
    """
    return settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")


def shared_address(request: HttpRequest) -> SharedAddress:
    """Return `SITE_URL`, or the address that the browser used, or else this machine's address on its network."""
    own = site_address(request)
    if not _is_this_machine(urlsplit(own).hostname or ""):
        return SharedAddress(own)
    found = address_on_network(LISTENER)
    if found.obstacle:
        return SharedAddress(own, found.obstacle)
    # A browser that asks for localhost from elsewhere, or on another port, came through a tunnel or a port mapping.
    if not _is_this_machine(request.META["REMOTE_ADDR"]) or (urlsplit(own).port or 80) != LISTENER.port:
        return SharedAddress(own, "forwarded")
    return found


def address_on_network(listener: Listener) -> SharedAddress:
    """Return the address at which other devices reach a server that listens there."""
    if settings.DEMO:
        return SharedAddress("", "demo")
    if settings.SITE_URL:
        # With it set, the site answers to no other host.
        is_local = _is_this_machine(urlsplit(settings.SITE_URL).hostname or "")
        return SharedAddress(settings.SITE_URL, "site_url" if is_local else None)
    bound = ip_address(listener.ip)
    if bound.is_loopback:
        return SharedAddress("", "loopback")
    if any(mark.exists() for mark in _CONTAINER_MARKS):
        return SharedAddress("", "forwarded")
    ip = _own_ip(bound.version) if bound.is_unspecified else bound
    if ip is None:
        return SharedAddress("", "no_network")
    return SharedAddress(f"http://[{ip}]:{listener.port}" if ip.version == 6 else f"http://{ip}:{listener.port}")


def _own_ip(version: int) -> IPv4Address | IPv6Address | None:
    """Return the address of this machine that a phone most likely shares a network with."""
    adapters = [each for each in ifaddr.get_adapters() if not _VIRTUAL_ADAPTER.search(each.nice_name)]
    ips = [ip_address(each.ip if isinstance(each.ip, str) else each.ip[0]) for one in adapters for each in one.ips]
    usable = [ip for ip in ips if ip.version == version and not (ip.is_loopback or ip.is_link_local)]
    return min(usable, key=lambda ip: (ip not in _HOME_NETWORKS, not ip.is_private), default=None)


def _as_ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        ip = ip_address(host)
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip


def _is_this_machine(host: str) -> bool:
    """Whether the host means, on every device, that device itself."""
    ip = _as_ip(host)
    return ip.is_loopback or ip.is_unspecified if ip else f".{host}".rstrip(".").endswith(".localhost")
