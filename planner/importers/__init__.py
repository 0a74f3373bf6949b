"""Questions that authors already have, read with no model and kept word for word."""
