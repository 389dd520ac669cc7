"""A schema with a field of every kind, and short programs over it, for tests of the encoder."""

from verifier import game as g
from verifier.lang.linking import link

SCHEMA = g.Schema()
PLAYER = SCHEMA.sort("player", members=("you", "left", "across", "right"), fewest=2)
ITEM = SCHEMA.sort("item", bulk=True)
YOU, LEFT, ACROSS, RIGHT = map(PLAYER.member, PLAYER.members)
GOLD = PLAYER.field("gold", g.INT)
ZONE = ITEM.field("zone", g.enum("pile", "hand", "gone"))
OWNER = ITEM.field("owner", PLAYER.ref, YOU)
WORTH = ITEM.field("worth", g.INT)
RANK = ITEM.field("rank", g.INT)
HOST = ITEM.field("host", ITEM.ref)
MARKS = ITEM.field("marks", g.tags("mark"))
AGE = ITEM.field("age", g.INT, 7, scope="history")
STRUCK = ITEM.field("struck", g.INT, scope="step")
SEEN = ITEM.field("seen", g.BOOL, scope="step", compared=False)
CLOCK, SUN = SCHEMA.field("clock", g.INT), SCHEMA.field("sun", g.INT)
DARK = SCHEMA.field("dark", g.BOOL)
TURN, HELPER = SCHEMA.field("turn", PLAYER.ref, YOU), SCHEMA.field("helper", PLAYER.ref)
FAVOURITE = SCHEMA.field("favourite", ITEM.ref)
TALLY = SCHEMA.field("tally", g.INT, scope="step")
SCHEMA.knowledge.append(SEEN)

ITEMS = ITEM.all
PILE, HAND, GONE = (ITEMS.where(lambda item, zone=zone: ZONE(item).eq(zone)) for zone in ZONE.type.values)
RICH = ITEMS.where(lambda item: WORTH(item) > 0)
NEVER = (SUN() > 0) & (SUN() < 0)
"""It is false, but only the solver can tell."""


def first(term):
    return g.at(g.START, term)


def same(term):
    return term.eq(first(term))


def tick(amount=1):
    g.increase(TALLY, None, amount)


def move(things, zone="gone"):
    g.update(things if isinstance(things, g.Group) else g.Group.of(things), lambda _: {ZONE: zone})


def only_if(condition, write):
    with g.when(condition):
        return write()


def for_each(group, write=lambda _: tick(), who=None):
    with g.each(group, who) as thing:
        write(thing)


def either(*options, who=YOU):
    """Each option is an amount for the tally, or that and its condition."""
    with g.branch(who, "either") as choice:
        for amount, allowed in (
            option if isinstance(option, tuple) else (option, True) for option in options
        ):
            with choice.option("", allowed):
                tick(amount)


def written(write, **tables):
    """The program, and what `write` returns. Each table gives its procedures by key."""
    library = g.Library()
    for name, table in tables.items():
        library.tables[name] = {key: g.procedure([], body) for key, body in table.items()}
    with g.record() as recording:
        g.snapshot(g.START)
        result = write()
    return link(recording.block, library), result
