"""The bindings that know no game: cards, long calls and seeded draws."""

from trickbit._base import library

library.install()  # the package imports this before any compiled module
