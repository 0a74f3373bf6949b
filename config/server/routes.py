from functools import lru_cache

from django.urls import reverse

STAND_IN = "its-own-key"


def address_of(name: str, key: str, *args: object) -> str:
    """`reverse` for respondents' routes, which start with a slug or a token. It is far quicker."""
    return _pattern(name, *args).replace(STAND_IN, key)


@lru_cache(maxsize=1024)
def _pattern(name: str, *args: object) -> str:
    return reverse(name, args=[STAND_IN, *args])
