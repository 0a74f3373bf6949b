"""A backup is one SQLite file, whichever database it is of, and restores into either."""
