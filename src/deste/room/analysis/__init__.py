"""Replays, and the coach: reviews, hints, progress and puzzles."""
