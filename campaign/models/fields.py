from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from django.db import models

T = TypeVar("T", bound=StrEnum | None)

if TYPE_CHECKING:

    class _Column(models.Field[T, T]): ...

else:

    class _Column(models.CharField, Generic[T]): ...


class TermField(_Column[T]):
    """A column that holds a member of an enum. Migrations see plain text, so a new member needs none.

    A nullable one is declared as `TermField[Kind | None](Kind, null=True)`.
    """

    def __init__(self, terms: Callable[[str], T], **options: Any) -> None:
        self.terms = terms
        super().__init__(max_length=32, **options)

    def deconstruct(self) -> tuple[str, str, list[Any], dict[str, Any]]:
        name, _path, _args, options = super().deconstruct()
        if "default" in options:
            options["default"] = str(options["default"])
        return name, "django.db.models.CharField", [], options

    def clone(self) -> Any:
        return models.CharField(**self.deconstruct()[3])

    def from_db_value(self, value: str | None, *_context: object) -> T | None:
        return None if value is None else self.terms(value)
