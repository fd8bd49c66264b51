"""Guests and accounts, with their names and passwords."""
