"""Modules that a release had under another path. Importing the old path gives the module that now holds its names."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "campaign.account_forms": "campaign.forms.accounts",
    "campaign.claim_events": "campaign.events",
    "fleet.audit_succession": "fleet.audit",
    "forum.thread_events": "forum.events",
    "forum.thread_forms": "forum.forms",
    "logbook.handover_events": "logbook.events",
    "market.trade_events": "market.events",
    "market.trade_forms": "market.forms",
}


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


sys.meta_path.append(_OldPaths())
