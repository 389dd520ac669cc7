"""The classes for values behave as dataclasses do."""

import pickle
from dataclasses import FrozenInstanceError, field, replace
from inspect import signature

import pytest

from verifier.values import by_value, frozen, immutable


@frozen
class Pot:
    size: int
    label: str = "tea"
    lids: list = field(default_factory=list)
    note: str = field(default="", kw_only=True, compare=False)


@by_value
class Cup:
    size: int

    def __post_init__(self):
        if self.size < 0:
            raise ValueError("no cup is so small")


@by_value
class Mug(Cup):
    handles: int = 1


def test_fields_are_taken_by_place_by_name_or_from_their_defaults():
    assert vars(Pot(2, lids=[1], note="old")) == {"size": 2, "label": "tea", "lids": [1], "note": "old"}
    assert list(signature(Pot).parameters) == ["size", "label", "lids", "note"]
    assert Pot(1).lids is not Pot(1).lids


@pytest.mark.parametrize(("arguments", "said"), [((), "'size'"), ((1, "", [], "note"), "positional")])
def test_wrong_arguments_are_refused_by_name(arguments, said):
    with pytest.raises(TypeError, match=f"Pot.__init__.*{said}"):
        Pot(*arguments)


def test_a_subclass_adds_fields_and_keeps_the_check():
    assert (Mug(3).size, Mug(3, 2).handles, Mug(3) == Cup(3)) == (3, 2, False)
    with pytest.raises(ValueError, match="so small"):
        Mug(-1)


def test_a_frozen_value_can_only_be_copied():
    pot = Pot(2)
    for change in (lambda: setattr(pot, "size", 3), lambda: delattr(pot, "size")):
        with pytest.raises(FrozenInstanceError):
            change()
    assert pickle.loads(pickle.dumps(replace(pot, size=3, note="new"))) == Pot(3)


def test_a_field_without_a_default_cannot_follow_one_with():
    @immutable
    class Odd:
        first: int = 0
        second: int

    with pytest.raises(TypeError, match="default last"):
        Odd(1, 2)
