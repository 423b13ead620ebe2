"""Bots for the arena's tests, in a module that other processes can import."""

import os
import time
from pathlib import Path


class Lowest:
    def choose(self, view):
        return view.legal()[0]


class Raises:
    def choose(self, view):
        raise RuntimeError("=1+1\n\x1b[2J")


class Exits:
    def choose(self, view):
        raise SystemExit(3)


class Revokes:
    def choose(self, view):
        return min(view.hand - view.legal(), default=view.legal()[0])


class Silent:
    def choose(self, view):
        pass


class Crashes:
    def choose(self, view):
        os._exit(1)


class Sleeps:
    def choose(self, view):
        Path(f"{os.getpid()}.asleep").touch()
        time.sleep(60)
