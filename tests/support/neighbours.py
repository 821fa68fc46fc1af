"""The programs that an operator puts beside the site, run for a test on loopback."""

import shutil
from contextlib import contextmanager

import pytest

from scripts.processes import PATH, is_listening
from tests.support.site import Process, wait_for


def program(name):
    return shutil.which(name, path=PATH) or pytest.skip(f"needs {name}")


@contextmanager
def listening(command, port, log):
    process = Process(command, log)

    def answers():
        assert process.popen.poll() is None, process.output
        return is_listening(port)

    try:
        wait_for(answers)
        yield process
    finally:
        process.kill_group()
