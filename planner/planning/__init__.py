"""From a request in plain words to a draft: by reading it if that is enough, else by a model."""
