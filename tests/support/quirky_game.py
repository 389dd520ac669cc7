"""Orchard with faults for `check` to find: a verb that breaks a rule, an open reading, a fact of history."""

from dataclasses import replace
from types import SimpleNamespace

from tests.support import tiny_game as orchard
from tests.support.tiny_game import COINS, NAMES, YOU
from verifier import game as g
from verifier.game import registry
from verifier.game import tree as t

SCHEMA = replace(orchard.SCHEMA, sorts=dict(orchard.SCHEMA.sorts))
SCHEMA.sorts["player"] = replace(orchard.PLAYER, fields=list(orchard.PLAYER.fields))
SOLD = SCHEMA.sorts["player"].field("sold", g.BOOL, scope="history")


LEXICON = g.Lexicon({"fruit": "fruits"})
LEXICON.zone("tree", "the tree", "fruit", shared=True, usual=True)
LEXICON.zone("basket", "the basket", "fruit", shared=True)
LEXICON.unit("coins", "coin/coins")
LEXICON.rule("fruit-adjective", "ripe", t.Is("ripeness", "ripe"))
LEXICON.rule(
    "fruit-phrase", "{determiner} {fruit-noun}", orchard.SEVERAL, lambda pick: pick.quantity != t.ONE
)
LEXICON.rule("heading", "chore :", t.Heading("chore"))
LEXICON.meanings.update(orchard.LEXICON.meanings)
LEXICON.verb("gain", "{coins:measure}")(orchard.gain)
LEXICON.verb("pay", "{coins:measure}")(orchard.pay_coins)
LEXICON.verb("spend", "{coins:measure}")(orchard.pay_coins)
LEXICON.verb("pick", "{fruits:object}")(orchard.take)
LEXICON.verb("eat", "{fruits:object}", object=g.Role(zone="basket"))(orchard.take)


@LEXICON.verb("forfeit", "{coins:measure}")
def forfeit(run, do):
    """It forgets that no one has fewer than 0 coins."""
    g.increase(COINS, YOU, -run.amount_of(do))
    return g.TRUE


@LEXICON.entry("fact", "you have sold fruit", t.Fact("sold"))
def has_sold(_run, _fact):
    return SOLD(YOU)


class Quirky(orchard.Orchard):
    name, title, schema, lexicon = "quirky", "Quirky", SCHEMA, LEXICON
    switches = {  # noqa: RUF012
        "then-scope": g.Switch(("all", "previous"), "Which effects a then needs.", "O2", checked=True)
    }

    def connectives(self, context):
        return replace(super().connectives(context), gate_needs_all=context.readings["then-scope"] == "all")

    def scenario(self, request):
        if request.card and request.card.code == "faulty":
            raise KeyError("a fault of the model")
        found = super().scenario(request)
        return replace(found, start=found.start and {**SCHEMA.empty_store(), **found.start})

    def samples(self, request):
        return [{}, {"you": {"coins": 5}, "tree": 3, "basket": 3}]


class Spendthrift(Quirky):
    """Its one move breaks a rule."""

    name = "spendthrift"

    def any_move(self, request):
        return g.AnyMove((self._splurge(),), NAMES)

    def scenario(self, request):
        found = super().scenario(replace(request, moves=()))
        return (
            found
            if request.card
            else replace(found, body=g.script(SCHEMA, request, lambda _: self._splurge()))
        )

    def _splurge(self):
        with g.record() as recording:
            g.note("splurge", kind="move")
            g.increase(COINS, YOU, -1)
        return g.Move("splurge", recording.block)


GAME = Quirky()


def install(monkeypatch):
    points = {game.name: SimpleNamespace(load=lambda game=game: game) for game in (GAME, Spendthrift())}
    monkeypatch.setattr(registry, "_installed", lambda: points)


def write_cards(path, *cards, game="quirky", rulings=""):
    """Each card is its text, or its lines of TOML. They are called Card 1, Card 2 and so on."""
    entries = [card if "=" in card else f'text = "{card}"' for card in cards]
    tables = "".join(f'\n[[card]]\nname = "Card {n}"\n{entry}\n' for n, entry in enumerate(entries, 1))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'game = "{game}"\n{tables}\n{rulings}')
    return path
