"""Weather and air quality."""
