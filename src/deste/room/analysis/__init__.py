"""Replays, reviews and hints."""
