"""What finished matches add up to: places, ratings and profiles."""
