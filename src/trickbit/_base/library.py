"""Imports the compiled modules of a wheel, which are linked into one library.

A build in place has a file for each module instead, and Python finds those by itself.
"""

import os
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from importlib.util import spec_from_file_location
from types import ModuleType

PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
LIBRARY = os.path.join(PACKAGE, "_modules.all.pyd" if os.name == "nt" else "_modules.all.so")


class Loader(ExtensionFileLoader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        # Python calls PyInit_<the last part of the name>, and several games have a `_state_core`.
        # So setup.py names each entry point after the whole name, and this asks for that one.
        alias = f"{spec.parent}.{spec.name.replace('.', '_')}"
        module = super().create_module(ModuleSpec(alias, self, origin=spec.origin))
        module.__name__ = spec.name
        return module


class Finder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """The library holds the modules that have a stub."""
        package, *parts = name.split(".")
        if package != "trickbit" or not os.path.isfile(os.path.join(PACKAGE, *parts) + ".pyi"):
            return None
        return spec_from_file_location(name, LIBRARY, loader=Loader(name, LIBRARY))


def install() -> None:
    """Enters the finder last, where only an import that would otherwise fail reaches it."""
    if os.path.isfile(LIBRARY):
        sys.meta_path.append(Finder())
