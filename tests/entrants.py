"""Bots for the arena's tests, in a module that other processes can import."""

import os
import re
import sys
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


class Sleeps:
    def choose(self, view):
        Path(f"{os.getpid()}.asleep").touch()
        time.sleep(60)


class Lapses(Lowest):
    """Does something wrong at its second card in seat 0, in games of an odd seed."""

    def __init__(self, seed, fault):
        self.fault, self.lapses = fault, seed % 2

    def choose(self, view):
        if self.lapses and view.seat == 0 and 1 < len(view.history) < 6:
            getattr(self, self.fault)()
        return super().choose(view)

    def sleeps(self):
        time.sleep(5)

    def loops(self):
        while True:
            time.sleep(0.001)

    def holds_the_gil(self):
        re.match("(a+)+$", "a" * 99 + "b")

    def crashes(self):
        os._exit(0)

    def interrupts(self):
        raise KeyboardInterrupt

    def raises_nonsense(self):
        raise type("Mute", (BaseException,), {"__repr__": lambda self: 1 / 0})


class Meddles(Lowest):
    def __init__(self, folder):
        os.chdir(folder)
        self.folder = folder

    def choose(self, view):
        assert os.path.samefile(".", self.folder)
        sys.stdout = None
        sys.setrecursionlimit(150)
        return super().choose(view)


class Indexed:
    def __init__(self, index=0, checkpoint=None):
        self.index = int(Path(checkpoint).read_text()) if checkpoint else index

    def choose(self, view):
        return view.legal()[self.index]


class Many:
    def choose_many(self, views):
        return [view.legal()[0] for view in views]
