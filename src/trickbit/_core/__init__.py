"""The bindings that know no game: cards, long calls and seeded draws."""
