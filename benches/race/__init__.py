"""Races against other programs, and timed checks of published values."""
