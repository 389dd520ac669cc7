"""Orchard with faults for `check` to find: a verb that breaks a rule, an open reading, loose grammar."""

import re
from dataclasses import replace
from types import SimpleNamespace

from tests.support import tiny_game as orchard
from tests.support.tiny_game import COINS, NAMES, YOU, ZONES
from verifier import game as g
from verifier.game import registry

GRAMMAR = g.Grammar(deferred=frozenset(["clause"]))
GRAMMAR.include("sentence", "clause")
GRAMMAR.rule("clause", "gain {number} coin(s)")(orchard.gain)
GRAMMAR.rule("clause", "pay {number} coin(s)")(orchard.pay_coins)
GRAMMAR.rule("clause", "<pick|eat> [<up to>] {number} [<ripe>] fruit")(orchard.take)
GRAMMAR.rule("clause", "{clause} or {clause}")(orchard.choose)


@GRAMMAR.rule("clause", "pay all coins")
def pay_all(scene):
    scene.mention(amount := g.let(COINS(YOU)), "amount")
    return orchard.pay(amount)


@GRAMMAR.rule("clause", "pick that much fruit")
def pick_that_much(scene):
    return orchard.move_fruit(ZONES["tree"], scene.recall("amount"), "basket")


@GRAMMAR.rule("clause", "forfeit {number} coin(s)")
def forfeit(_scene, amount):
    """It forgets that no one has fewer than 0 coins."""
    g.increase(COINS, YOU, -amount)
    return g.TRUE


@GRAMMAR.rule("clause", "{clause} and {clause}")
def both(_scene, first, second):
    return g.let(g.let(first()) & second())


@GRAMMAR.rule("sentence", "spend {number} coin(s) to {clause}")
def spend(_scene, amount, clause):
    paid = orchard.pay(amount)
    with g.when(paid), g.step("clause", clause.text, span=clause.span):
        clause()
    return paid


@GRAMMAR.rule("test", "you have {number} coin(s)")
def has_coins(_scene, amount):
    return COINS(YOU).eq(amount)


@GRAMMAR.rule("test", "you have sold fruit")
def has_sold(_scene):
    return SOLD(YOU)


SCHEMA = replace(orchard.SCHEMA, sorts=dict(orchard.SCHEMA.sorts))
SCHEMA.sorts["player"] = replace(orchard.PLAYER, fields=list(orchard.PLAYER.fields))
SOLD = SCHEMA.sorts["player"].field("sold", g.BOOL, scope="history")


def read_effect(scene, number, tokens, scope):
    span, then = g.extent(tokens), tokens[0].word == "then"
    if then and number == 1:
        g.leave_unread(
            scene, g.Snag("then-without-effect", span, scene.text[slice(*span)], "nothing precedes it")
        )
    earlier = range(1 if scope == "all" else max(number - 1, 1), number) if then else ()
    reached, fires, resolves = (g.effect_flag(name, number) for name in ("reached", "fires", "resolves"))
    tokens, test = tokens[then:], g.TRUE
    g.snapshot(g.effect_label(number))
    with g.step("effect", scene.text[slice(*span)], span=span, name=str(number)):
        g.become(reached, g.all_of(*(g.effect_flag("resolves", n) for n in earlier)))
        if tokens[0].word == "if":
            comma = [token.word for token in tokens].index(",")
            tokens, test = tokens[comma + 1 :], g.let(g.read(GRAMMAR, "test", tokens[1:comma], scene).value)
        with g.when(reached & test):
            g.become(fires, True)
            outcome = g.read(GRAMMAR, "sentence", tokens, scene)
            g.become(
                resolves, outcome.value if isinstance(outcome, g.Read) else g.leave_unread(scene, outcome)
            )
    return g.Effect(number, span, then, then)


class Quirky(orchard.Orchard):
    name, title, schema = "quirky", "Quirky", SCHEMA
    switches = {  # noqa: RUF012
        "then-scope": g.Switch(("all", "previous"), "Which effects a then needs.", "O2", checked=True)
    }

    def read(self, card, context):
        text, notes = g.wording(card, context)
        scene, scope = g.Scene(card.name, text, take=context.take), context.readings["then-scope"]
        sentences = [g.tokenise(text, found.span()) for found in re.finditer(r"[^.\s][^.]*", text)]
        with g.record() as recording:
            effects = tuple(read_effect(scene, n, tokens, scope) for n, tokens in enumerate(sentences, 1))
        ability = g.Ability("chore", (0, len(text)), True, recording.block, effects, tuple(scene.snags))
        return g.Reading(card, text, (ability,), tuple(scene.slips), notes)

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
            forfeit(None, 1)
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
