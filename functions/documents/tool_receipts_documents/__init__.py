"""The embedded document channel."""
