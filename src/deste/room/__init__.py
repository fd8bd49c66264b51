"""The card room: tables, clocks, players, ratings and settings. It knows nothing of HTTP."""
