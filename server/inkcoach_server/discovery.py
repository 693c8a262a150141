"""Finding what the modules of a package offer, so that adding a page or a command is adding a file."""

import pkgutil
from importlib import import_module
from types import ModuleType
from typing import Any


def offered(package: ModuleType, name: str) -> list[Any]:
    modules = [import_module(f"{package.__name__}.{found.name}") for found in pkgutil.iter_modules(package.__path__)]
    return [getattr(module, name) for module in modules if hasattr(module, name)]
