"""Named operations on evidence, which a verifier can replay."""
