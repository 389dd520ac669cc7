"""Results are worked out and cached without their places, which are put in last."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

from ..errors import Place
from ..results import CardDiff, Expectation, Finding

Placed = TypeVar("Placed", CardDiff, Expectation, Finding)


def placed(result: Placed, place: Place) -> Placed:
    return replace(result, file=place.file, line=place.line or None, sheet=place.sheet or None)
