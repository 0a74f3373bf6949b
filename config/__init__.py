"""The installation: settings, accounts, jobs and models. It imports neither of the other packages."""
