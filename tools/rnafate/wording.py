"""Numbers and lists as they read in a sentence."""

from collections.abc import Iterable
from typing import SupportsFloat


def counted(number: SupportsFloat, noun: str) -> str:
    return f"{float(number):,.0f} {noun}{'' if number == 1 else 's'}"


def percent(part: SupportsFloat, whole: SupportsFloat = 1) -> str:
    """Never 0% for some, nor 100% for less than all."""
    share = float(part) / float(whole) if whole else 0
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def listed(items: Iterable[str], most: int = 4) -> str:
    names = list(items)
    names = names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most:,} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
