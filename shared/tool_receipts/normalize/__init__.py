"""Finds dates, amounts, currencies, places and markets in text, each with its span."""
