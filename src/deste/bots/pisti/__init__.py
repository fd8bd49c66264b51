"""The Pişti bots."""
