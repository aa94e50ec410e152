"""The fx_rate function and its providers."""
