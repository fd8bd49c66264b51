"""The fault harness: many tables in play while things break, then an audit of the database against what was seen."""
