"""Never deployed: the CLI, the local server, the local store and the indexer."""
