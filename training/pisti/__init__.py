"""Trains the Pişti expert's networks: `python -m training.pisti`."""
