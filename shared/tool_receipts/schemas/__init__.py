"""The public contract, as pydantic models."""
