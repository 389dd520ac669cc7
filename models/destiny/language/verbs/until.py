"""Drawing, discarding or removing "until you have 5 cards in hand"."""

from __future__ import annotations

from verifier.game import H, MisfitError, UnmodelledError
from verifier.game import queries as q
from verifier.game import tree as t

from ..lexicon import LEXICON, means
from ..lowering import DestinyLowering

_UNTIL = (t.Modifier("until", H.fact),)
for _verb, _nouns in (
    ("draw", "card-noun"),
    ("discard", "card-noun"),
    ("remove", "die-noun"),
    ("remove", "die-owned"),
):
    _some = t.Pick(t.UNSTATED, H.noun)
    LEXICON.frame(
        _verb,
        f"{{{_nouns}:noun}} until {{fact}}",
        lambda do: q.is_plural(do.object),
        object=_some,
        manners=_UNTIL,
    )


@means(t.Modifier, "until")
def until(run: DestinyLowering, do: t.Do, limit: t.Modifier) -> t.Do:
    """They are all taken together (D32, D47), so the number is what is lacking or too many."""
    wanted, drawing = getattr(limit.argument, "things", None), do.verb == "draw"
    if not (isinstance(limit.argument, t.Exists) and isinstance(wanted, t.Pick)):
        raise MisfitError("the model goes on only until there are so many of something")
    moved = [t.In(t.Place(("hand",), run.acting))] if drawing else do.object.noun.tests
    counted = {test for test in moved if not isinstance(test, t.ChosenBy)}
    relations = ("exactly", "at least" if drawing else "at most")
    if set(wanted.noun.tests) != counted or wanted.quantity.relation not in relations:
        raise UnmodelledError("the model goes on only until there are so many of those same things")
    sides = (wanted.quantity.amount, t.Count(t.Pick(t.ALL, wanted.noun)))
    amount = t.Arithmetic("at least", t.Arithmetic("minus", *sides[:: 1 if drawing else -1]), t.Number(0))
    manners = tuple(one for one in do.manners if one != limit)
    return do.but(object=do.object.but(quantity=t.Quantity("", amount)), manners=manners)
