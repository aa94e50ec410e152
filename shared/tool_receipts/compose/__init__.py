"""Writes an answer in which every figure points at its evidence."""
