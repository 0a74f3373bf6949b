"""The installation: settings, accounts, jobs and language models."""
