"""Records of matches: one readable JSON format for every game."""

from trickbit.records._record import Record, load, loads, rules_from_dict

__all__ = ["Record", "load", "loads", "rules_from_dict"]
