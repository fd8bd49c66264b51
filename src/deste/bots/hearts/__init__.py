"""The Hearts bots."""
