"""The commands that are for Kozel alone."""
