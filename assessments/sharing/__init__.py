"""Who may answer, when, and how often."""
