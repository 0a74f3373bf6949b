"""Heavy work that an author asks for: done by a worker, while a page shows its progress."""
