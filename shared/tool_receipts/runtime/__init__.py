"""What every function runs on: settings, deadlines, HTTP, telemetry and the provider chain."""
