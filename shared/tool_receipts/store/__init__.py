"""Where receipts and snapshots are kept."""
