"""What "that many" means where a die's value, or another figure, was named too."""

from __future__ import annotations

from verifier.game import UnmodelledError, find
from verifier.game import tree as t

from .references import References

_WITHOUT_A_VALUE = (t.Is("symbol", "blank"), t.Is("symbol", "special"))


class Numbers(References):
    _with_a_figure: frozenset[str] = frozenset()
    """The steps whose things were described by what they show, cost or have."""
    _is_a_measure = False

    def verb(self, do: t.Do) -> t.Do:
        with self.setting(_is_a_measure=isinstance(do.measure, t.Measure)):
            bound = super().verb(do)
        described = [one for one in find(do.object, t.Test) if isinstance(one, t.Has | t.Property)]
        if any(getattr(one, "argument", None) not in _WITHOUT_A_VALUE for one in described):
            self._with_a_figure |= {bound.label}
        return bound

    def amount(self, amount: t.Amount) -> t.Amount:
        rivals = [step for step in self.steps if step.label in self._with_a_figure]
        if amount != t.Result() or not rivals:
            return super().amount(amount)
        bound = super().amount(amount)
        first = next(n for n, step in enumerate(self.steps) if step.label == getattr(bound, "target", ""))
        is_printed = any(
            step.amount == "printed" and step.label == self.steps[first].label for step in self.steps
        )
        shown = any(step.sort == "die" and step in rivals for step in self.steps[first:])
        if is_printed or (shown and self._is_a_measure):
            raise UnmodelledError(f'"{self.words(amount)}" could be how many they are, or a figure of theirs')
        return bound
