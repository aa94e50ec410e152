"""What the indexer, the documents function and the router must read alike."""
