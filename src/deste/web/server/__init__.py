"""The process that listens for HTTP, and what every connection and request passes first."""
