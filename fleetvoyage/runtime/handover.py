"""Once the site is ready, `serve` runs its command line again in the same process, this time only to supervise.

Otherwise the supervisor would hold the whole site in memory, beside the copy in the process that serves.
"""

import json
import os
import sys
from dataclasses import astuple
from pathlib import Path

from fleetvoyage.runtime import lock, web
from fleetvoyage.runtime.address import Address

# Not an argument, which every user of the machine can read: the greeting may hold the owner's link.
_PREPARED = "FLEET_VOYAGE_PREPARED"
_would_resume = False


def resume() -> bool:
    """For the entry point, before Django loads. Serve if the site is prepared, and say whether that was done."""
    global _would_resume
    if prepared := os.environ.pop(_PREPARED, None):
        folder, address, greeting = json.loads(prepared)
        # The lock ended with the first run. If a restore has taken it since, the command says so.
        if lock.try_to_share(Path(folder)):
            web.serve(Address(*address), greeting)
            return True
    else:
        # A program that was piped in cannot be read twice, and on Windows `exec` makes another process.
        _would_resume = os.name == "posix" and Path(getattr(sys.modules["__main__"], "__file__", "")).is_file()
    return False


def serve(folder: Path, address: Address, greeting: str) -> None:
    if _would_resume:
        sys.stdout.flush()
        prepared = json.dumps([str(folder), astuple(address), greeting])
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {_PREPARED: prepared})
    web.serve(address, greeting)
