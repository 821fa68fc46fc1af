"""The services of docker-compose.yml, with its variables filled in and its addresses moved to loopback."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import yaml

from scripts.processes import ROOT

_VARIABLE = re.compile(r"\$\{(\w+):([-?])([^}]*)\}")


@dataclass(frozen=True)
class Service:
    command: list[str]
    environment: dict[str, str]
    health_check: list[str]
    replicas: int


def read_service(name: str, variables: Mapping[str, str], moved: Mapping[str, str]) -> Service:
    """`moved` maps an address in the file to the one that takes its place."""

    def value_of(found: re.Match[str]) -> str:
        variable, operator, default = found.groups()
        return variables[variable] if operator == "?" else variables.get(variable, default)

    def filled(text: str) -> str:
        for address, here in moved.items():
            text = text.replace(address, here)
        return _VARIABLE.sub(value_of, text)

    service = yaml.safe_load((ROOT / "docker-compose.yml").read_text(encoding="utf-8"))["services"][name]
    _cmd, *health_check = service.get("healthcheck", {}).get("test", ["CMD"])
    return Service(
        command=[filled(word) for word in service["command"]],
        environment={key: filled(value) for key, value in service["environment"].items()},
        health_check=[filled(word) for word in health_check],
        replicas=service.get("deploy", {}).get("replicas", 1),
    )
