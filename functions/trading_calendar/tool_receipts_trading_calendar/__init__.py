"""The trading_calendar function."""
