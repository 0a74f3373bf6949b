"""Responses as their author meets them: pages, exports and statistics."""
