"""What a game gives to the layers above it, and the base classes from which it is built."""
