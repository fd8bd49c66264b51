"""Club nights, duplicate contests, solo events and the daily deal. docs/events.md describes them."""
