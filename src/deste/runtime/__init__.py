"""What any server needs, whatever it serves: worker processes, background tasks, limits, logging and metrics."""
