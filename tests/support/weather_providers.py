"""Synthetic weather providers."""

HOSTS = {}
