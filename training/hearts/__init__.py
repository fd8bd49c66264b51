"""Training for the Hearts expert: `python -m training.hearts`."""
