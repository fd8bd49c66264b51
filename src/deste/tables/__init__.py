"""A table as a pure fold of its log. Time is passed in, and nothing here waits or writes."""
