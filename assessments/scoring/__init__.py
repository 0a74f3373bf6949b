"""From answers to scores, as pure functions. docs/scoring.md states the rules."""
