"""Synthetic exchange-rate providers."""

HOSTS = {}
