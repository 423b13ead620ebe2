"""Duel's parts of the general commands."""
