"""What each tool means: its params, how a question binds to it, and its wording."""
