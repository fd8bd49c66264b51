"""Reports, and what administrators do."""
