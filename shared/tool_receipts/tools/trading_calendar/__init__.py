"""Stock exchanges' trading days and hours."""
