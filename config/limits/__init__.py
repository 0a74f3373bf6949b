"""How often a thing may be tried, and how large a request may be. See docs/operating.md."""
