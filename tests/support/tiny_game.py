"""Orchard, a made-up game that is as small as a whole game can be. The manual's "Add a game" walks through it."""

import re

from verifier import game as g

# The state: two players with coins, and fruit that hangs on the tree or lies in a basket.
SCHEMA = g.Schema()
PLAYER = SCHEMA.sort("player", members=("you", "opponent"))
FRUIT = SCHEMA.sort("fruit", bulk=True)
YOU, OPPONENT = PLAYER.member("you"), PLAYER.member("opponent")
COINS = PLAYER.field("coins", g.INT)
ZONE = FRUIT.field("zone", g.enum("tree", "basket", "eaten"))
RIPE = FRUIT.field("ripe", g.BOOL)
SCHEMA.invariants.append(
    g.Lemma(PLAYER.all.all(lambda p: COINS(p) >= 0), "no one has fewer than 0 coins", "O1")
)
ZONES = {zone: FRUIT.all.where(lambda fruit, zone=zone: ZONE(fruit).eq(zone)) for zone in ZONE.type.values}
NAMES = g.Names(
    game={"you": YOU, "opponent": OPPONENT, **ZONES},
    things={"player": {"coins": COINS}, "fruit": {"ripe": RIPE}},
    step={"move": g.MOVE_KIND},
)


# The verbs. Each gives whether it was fully resolved.
def pay(amount):
    with g.step("verb", "pay", "O1"):
        able = g.let((COINS(YOU) >= amount) & (g.lift(amount) >= 0))
        with g.when(able):
            g.increase(COINS, YOU, -g.lift(amount))
        with g.otherwise():
            g.note("you have too few coins", rule="O1", kind="reason")
    return able


def move_fruit(fruit, amount, zone, up_to=False):
    chosen = g.subset(fruit, YOU, "which fruit", 0 if up_to else amount, amount)
    g.update(chosen, lambda _: {ZONE: zone})
    return g.let(g.lift(up_to) | chosen.size.eq(amount))


# The grammar: each phrase beside its meaning.
GRAMMAR = g.Grammar(deferred=frozenset(["clause"]))
GRAMMAR.include("sentence", "clause")


@GRAMMAR.rule("clause", "gain {number} coin(s)")
def gain(_scene, amount):
    g.increase(COINS, YOU, amount)
    g.note("you gain {} coins", amount)
    return g.TRUE


@GRAMMAR.rule("clause", "pay {number} coin(s)")
def pay_coins(_scene, amount):
    return pay(amount)


@GRAMMAR.rule("clause", "<pick|eat> [<up to>] {number} [<ripe>] fruit")
def take(_scene, verb, up_to, amount, ripe):
    source, target = ("tree", "basket") if verb == "pick" else ("basket", "eaten")
    fruit = ZONES[source].where(lambda one: RIPE(one).because("it is not ripe") if ripe else g.TRUE)
    return move_fruit(fruit, amount, target, bool(up_to))


@GRAMMAR.rule("clause", "flip a coin")
def flip(_scene):
    return g.roll("the coin", 0, 1).eq(1)


@GRAMMAR.rule("sentence", "you may {clause}", "{clause} or {clause}")
def choose(_scene, *clauses):
    resolved = g.variable(g.BOOL)
    with g.branch(YOU, "what to do") as choice:
        for clause in clauses:
            with choice.option(clause.text), g.step("clause", clause.text, span=clause.span):
                g.become(resolved, clause())
        if len(clauses) == 1:
            with choice.option("nothing"):
                pass
    return resolved


def read_effect(scene, number, tokens):
    """One sentence. After "Then" it needs the one before it fully resolved."""
    span, then = g.extent(tokens), tokens[0].word == "then" and number > 1
    g.snapshot(g.effect_label(number))
    links = [("then", str(number - 1))] if then else []
    with g.step("effect", scene.text[slice(*span)], "O2", span=span, name=str(number), links=links):
        g.become(g.effect_flag("reached", number), g.effect_flag("resolves", number - 1) if then else True)
        with g.when(g.effect_flag("reached", number)):
            outcome = g.read(GRAMMAR, "sentence", tokens[then:], scene)
            resolved = outcome.value if isinstance(outcome, g.Read) else g.leave_unread(scene, outcome)
            g.become(g.effect_flag("fires", number), True)
            g.become(g.effect_flag("resolves", number), resolved)
    return g.Effect(number, span, then, then)


def sell(amount):
    g.require((g.lift(amount) >= 1) & (ZONES["basket"].size >= amount), "there is not that much fruit", "O3")
    g.note("sell {}", amount, kind="move")
    move_fruit(ZONES["basket"], amount, "eaten")
    g.increase(COINS, YOU, amount)


def parse_move(text):
    if not (match := re.fullmatch(r"sell (\d+)", text)):
        raise g.InputError(f'"{text}" is not a move', "--move", "The only move is: sell N")
    with g.record() as recording:
        sell(int(match[1]))
    return g.Move("sell", recording.block)


def read_state(state):
    table = g.Table(state.data, state.source, ["you", "opponent", *ZONES])
    store = SCHEMA.empty_store()
    for number, name in enumerate(PLAYER.members, 1):
        g.put(store, COINS, number, table.table(name, ["coins"]).number("coins"))
    for zone in ZONES:
        g.add_things(
            store, FRUIT, [{ZONE: zone, RIPE: one.flag("ripe")} for one in table.members(zone, ["ripe"])]
        )
    return store


EDITIONS, SWITCHES = {"1": {}}, {}
RULES = {"O1": "A price is paid whole or not at all.", "O2": "Then is a gate.", "O3": "Fruit sells for 1."}


class Orchard(g.Game):
    name, title, schema = "orchard", "Orchard", SCHEMA
    editions, switches, rules = EDITIONS, SWITCHES, RULES
    figure_keys = ("type",)

    def figures(self, entry):
        return {"type": entry.choice("type", ["chore"], "chore")}

    def read(self, card, context):
        text, notes = g.wording(card, context)
        scene = g.Scene(card.name, text, take=context.take)
        sentences = [g.tokenise(text, found.span()) for found in re.finditer(r"[^.\s][^.]*", text)]
        with g.record() as recording:
            effects = tuple(read_effect(scene, n, tokens) for n, tokens in enumerate(sentences, 1))
        ability = g.Ability("chore", (0, len(text)), True, recording.block, effects, tuple(scene.snags))
        return g.Reading(card, text, (ability,), tuple(scene.slips), notes)

    def scenario(self, request):
        start = read_state(request.state) if request.state else None
        if request.card is None:
            return g.Scenario(g.script(SCHEMA, request, parse_move), NAMES, start)
        reading = self.read(request.card, request.context)
        ability = reading.ability(request.ability)
        with g.record() as recording:
            g.snapshot(g.START)
            g.include(ability.body)
        return g.Scenario(recording.block, NAMES, start, effects=ability.effects, notes=reading.notes)

    def any_move(self, request):
        with g.record() as recording:
            sell(g.choose(YOU, "how much", 1, ZONES["basket"].size))
        return g.AnyMove((g.Move("sell", recording.block),), NAMES)

    def observables(self, abilities):
        return ["you.coins", *ZONES]

    def write_state(self, store):
        state = {
            name: {"coins": n} for name, n in zip(PLAYER.members, store[COINS.name][1:], strict=True) if n
        }
        for fruit in g.things(store, "fruit"):
            state.setdefault(store[ZONE.name][fruit], []).append(
                {"ripe": True} if store[RIPE.name][fruit] else {}
            )
        return state

    def describe(self, store, sort, thing):
        return "a ripe fruit" if store[RIPE.name][thing] else "a fruit"


GAME = Orchard()
