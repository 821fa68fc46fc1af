"""Which addresses belong to the public internet."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

# What `is_global` lets through, in some versions of Python or in all. The last is Azure's host agent.
_SPECIAL_V4 = [ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "224.0.0.0/4", "168.63.129.16/32")]
_UNICAST_V6 = ip_network("2000::/3")
# Teredo and other protocols, documentation, and 6to4, whose relays would carry a request to any IPv4 address.
_SPECIAL_V6 = [ip_network(each) for each in ("2001::/23", "2001:db8::/32", "3fff::/20", "2002::/16")]
# Mapped, and translated by NAT64: these stand for the IPv4 address in their last 32 bits.
_CARRYING_V4 = [ip_network(each) for each in ("::ffff:0:0/96", "64:ff9b::/96")]


def is_public(text: str) -> bool:
    """Raises `ValueError` for what is not an address."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if not any(address in network for network in _CARRYING_V4):
            return address in _UNICAST_V6 and not any(address in network for network in _SPECIAL_V6)
        address = IPv4Address(address.packed[-4:])
    return address.is_global and not any(address in network for network in _SPECIAL_V4)
