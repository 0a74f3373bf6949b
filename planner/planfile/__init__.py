"""The plan file: reading it into a Draft, and writing one out. docs/plan-file.md is the format."""
