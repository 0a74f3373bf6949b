"""Language models. This is the only package that calls one, and it records every call."""
