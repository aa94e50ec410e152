"""Finds the figures in a document, and what each stands for."""
