"""The Lambda layer: what the router, the tool functions and the local programs share."""
