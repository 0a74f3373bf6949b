"""A plan's history as a conversation, and the changes that are asked for in it."""
