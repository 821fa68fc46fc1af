"""The programs that an operator puts beside the site, run for a test on loopback."""

import os
import shutil
import socket
from contextlib import contextmanager

import pytest

from tests.support.site import Process, wait_for


def program(name):
    """Debian keeps servers in /usr/sbin, off an ordinary user's PATH."""
    return shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin") or pytest.skip(f"needs {name}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def listening(command, port, log):
    process = Process(command, log)

    def answers():
        assert process.popen.poll() is None, process.output
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_for(answers)
        yield process
    finally:
        process.kill_group()
