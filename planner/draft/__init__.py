"""A whole plan as one typed value, and pure functions of it. Files and rows convert to and fro."""
