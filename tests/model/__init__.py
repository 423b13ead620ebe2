"""The rules written slowly and plainly, sharing no code with the package. A card is its text."""
