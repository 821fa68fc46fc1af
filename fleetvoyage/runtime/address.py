import errno
import os
import socket
from dataclasses import dataclass
from typing import Self

from django.core.management import CommandError
from django.utils.translation import gettext as _


@dataclass(frozen=True)
class Address:
    ip: str
    port: int

    @classmethod
    def resolve(cls, host: str, port: int) -> Self:
        if not 0 <= port <= 65535:
            raise CommandError(_("The port must be from 0 to 65535, not %(port)s.") % {"port": port})
        try:
            found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as error:
            raise CommandError(_("Cannot find the address of %(host)s.") % {"host": host}) from error
        ipv4_first = min(found, key=lambda candidate: candidate[0] != socket.AF_INET)
        return cls(str(ipv4_first[4][0]), port)

    @property
    def is_loopback(self) -> bool:
        return self.ip in ("127.0.0.1", "::1")

    @property
    def local_ip(self) -> str:
        """Where this machine reaches the server, which may be listening on every address."""
        return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.ip, self.ip)

    @property
    def url(self) -> str:
        host = f"[{self.local_ip}]" if ":" in self.ip else self.local_ip
        return f"http://{host}:{self.port}"

    def answers(self) -> bool:
        try:
            socket.create_connection((self.local_ip, self.port), timeout=1).close()
        except OSError:
            return False
        return True

    def free(self) -> Self:
        """This address, with port 0 made a real one. Granian itself would silently share a port with another site."""
        try:
            with socket.socket(socket.AF_INET6 if ":" in self.ip else socket.AF_INET) as probe:
                if os.name == "posix":  # Allows a quick restart; on Windows it would allow taking a busy port.
                    probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind((self.ip, self.port))
                return type(self)(self.ip, probe.getsockname()[1])
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                message = _("Port %(port)s is already in use. Choose another with --port.")
            else:
                message = _("Cannot listen on %(host)s, port %(port)s: %(reason)s")
            raise CommandError(message % {"host": self.ip, "port": self.port, "reason": error.strerror}) from error
