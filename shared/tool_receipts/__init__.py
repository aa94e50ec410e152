"""The Lambda layer: what the router, the tool functions and the local programs share."""

__version__ = "0.1.0"
