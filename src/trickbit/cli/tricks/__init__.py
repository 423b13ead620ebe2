"""The parts of the general commands for point-trick games."""
