"""The bindings that know no game: cards, long calls and the driver of a match."""
