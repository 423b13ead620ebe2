"""The commands for Kozel alone, and its parts of the general ones."""
