"""The weather function and its providers."""
