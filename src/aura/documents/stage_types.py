"""The wire types of every stage, found by looking through `aura.documents.stages`."""

import operator
from collections.abc import Iterable
from functools import reduce
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, TypeVar

from aura.documents import stages

T = TypeVar("T")


def stage_types(base: type[T]) -> list[type[T]]:
    """The types that the stages' modules derive from `Block`, or from `StageResult`."""
    names = [f"{stages.__name__}.{module.name}" for module in iter_modules(stages.__path__)]
    for name in names:
        import_module(name)
    return [found for found in base.__subclasses__() if found.__module__ in names]


def union_of(types: Iterable[type]) -> Any:
    return reduce(operator.or_, types)
