"""A question scanned once, and the protocol by which a tool binds to it."""
