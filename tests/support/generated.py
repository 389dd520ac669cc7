"""A small schema, and Hypothesis strategies for programs and states over it that use every form."""

from hypothesis import strategies as st

from verifier import game as g
from verifier.lang.linking import link

SCHEMA = g.Schema()
PLAYER = SCHEMA.sort("player", members=("you", "opponent"))
ITEM = SCHEMA.sort("item", bulk=True)
GOLD = PLAYER.field("gold", g.INT)
ZONES = ("pile", "hand", "gone")
ZONE = ITEM.field("zone", g.enum(*ZONES))
OWNER = ITEM.field("owner", PLAYER.ref, PLAYER.member("you"))
WORTH = ITEM.field("worth", g.INT)
RANK = ITEM.field("rank", g.INT)
HOST = ITEM.field("host", ITEM.ref)
MARKS = ITEM.field("marks", g.tags("mark"))
CLOCK = SCHEMA.field("clock", g.INT)
PLAYERS = [PLAYER.member("you"), PLAYER.member("opponent")]


@st.composite
def stores(draw, most=3):
    store = SCHEMA.empty_store()
    count = draw(st.integers(0, most))
    row = st.fixed_dictionaries(
        {
            ZONE: st.sampled_from(ZONES[:2]),
            OWNER: st.sampled_from([1, 1, 2]),
            WORTH: st.integers(0, 2),
            RANK: st.integers(0, 1),
            HOST: st.sampled_from([0, 0, 0, count]),
            MARKS: st.sampled_from([frozenset(), frozenset(["red"])]),
        }
    )
    g.add_things(store, ITEM, [draw(row) for _ in range(count)])
    for player in (1, 2):
        g.put(store, GOLD, player, draw(st.integers(0, 3)))
    return store


class _Writer:
    def __init__(self, choices):
        self.choices = choices
        self.things, self.groups, self.numbers = [], [], []

    def one(self, *options):
        return options[next(self.choices, 0) % len(options)]

    def player(self):
        return self.one(*PLAYERS)

    def test(self, depth):
        """A predicate on things."""
        zone, player, limit = self.one(*ZONES[:2]), self.player(), self.one(0, 1)
        options = [
            lambda t: ZONE(t).eq(zone),
            lambda t: ZONE(t).eq(zone) & OWNER(t).eq(player),
            lambda t: WORTH(t) > limit,
            lambda t: MARKS(t).has("red") | ZONE(t).ne(zone),
            lambda t: ZONE(HOST(t)).eq(zone),
            lambda t: g.TRUE,
            *(thing.ne for thing in self.things[-1:]),
            *(group.holds for group in self.groups[-2:]),
        ]
        if depth:
            options.append(lambda t: ITEM.all.any(lambda u: HOST(u).eq(t)))
            options.append(lambda t: ITEM.all.where(lambda u: WORTH(u) < WORTH(t)).size <= limit)
        return self.one(*options)

    def group(self, depth=1):
        return ITEM.all.where(self.test(depth))

    def number(self):
        return self.one(
            lambda: g.lift(self.one(1, 2, 0, -1)),
            lambda: self.group().size,
            lambda: GOLD(self.player()),
            lambda: self.group(0).sum(WORTH),
            lambda: self.group(0).lowest(WORTH),
            lambda: (CLOCK() - 3) // 2,
            lambda: self.one(g.lift(1), *self.numbers),
            lambda: WORTH(self.thing()),
        )()

    def thing(self):
        return self.one(*self.things[::-1], self.group(0).least(WORTH))

    def condition(self):
        return self.one(
            lambda: self.group().any(), lambda: self.number() <= self.number(), lambda: self.thing().present
        )()

    def block(self, depth, library):
        for _ in range(self.one(1, 2, 3) if depth == 2 else self.one(1, 2)):
            simple = [
                self.move_one,
                self.move_some,
                self.pay,
                self.take_top,
                self.decide,
                self.make,
                self.tie,
            ]
            nested = [self.if_, self.may, self.either, self.for_each, self.times, self.call, self.insist]
            self.one(*simple, *(nested if depth else []))(depth - 1, library)

    def move_one(self, *_):
        self.things.append(g.pick(self.group(), self.one(None, self.player()), "one"))
        g.assign(ZONE, self.things[-1], self.one(*ZONES))

    def move_some(self, *_):
        who = self.one(self.player(), None)
        high = self.one(None, 2, self.number())
        self.groups.append(g.subset(self.group(), who, "some", self.number(), high))
        zone, amount = self.one(*ZONES), self.number()
        g.update(self.groups[-1], lambda t: {ZONE: zone, WORTH: WORTH(t) + amount})

    def pay(self, *_):
        self.numbers.append(g.let(self.number()))
        self.one(lambda n: g.increase(GOLD, self.player(), n), lambda n: g.assign(CLOCK, None, n))(
            self.numbers[-1]
        )

    def take_top(self, *_):
        top = g.first(g.Group("item", self.test(0), order=RANK), self.number(), "top")
        g.update(top, lambda _: {ZONE: "hand"})

    def decide(self, *_):
        made = self.one(
            lambda: g.roll("die", 1, 2),
            lambda: g.choose(self.player(), "n", 0, g.minimum(self.number(), 2)),
            lambda: g.choose(self.player(), "n", 0, 2, lambda n: GOLD(PLAYERS[0]) > n),
        )()
        g.increase(CLOCK, None, made)

    def make(self, *_):
        like = self.thing()
        with g.when(like.present):
            self.things.append(g.new(ITEM, {ZONE: "hand"}, like=self.one(like, None)))

    def tie(self, *_):
        self.groups.append(g.collect(self.one(self.group(), g.Group.of(g.let(self.thing())))))
        g.assign(HOST, self.thing(), self.thing())

    def if_(self, depth, library):
        with g.when(self.condition()):
            self.block(depth, library)
        with g.otherwise():
            self.block(0, library)

    def may(self, depth, library):
        with g.may(self.player(), "may", self.one(True, self.condition())):
            self.block(depth, library)

    def either(self, _depth, _library):
        allowed = self.condition()
        with g.branch(self.player(), "either") as choice:
            for amount in (1, 2, 4):
                with choice.option(str(amount), allowed if amount == 2 else True):
                    g.increase(CLOCK, None, amount)

    def for_each(self, _depth, library):
        inner = _Writer(self.choices)
        with g.each(self.one(*self.groups[-1:], self.group()), self.one(None, self.player())) as thing:
            inner.things.append(thing)
            g.increase(WORTH, thing, CLOCK())
            inner.block(0, library)

    def times(self, _depth, library):
        with g.times(g.minimum(self.number(), 2)):
            _Writer(self.choices).block(0, library)

    def call(self, _depth, library):
        def write(thing):
            inner = _Writer(self.choices)
            inner.things.append(thing)
            inner.block(0, library)
            return inner.condition()

        table = f"table{len(library.tables)}"
        library.tables[table]["hand"] = g.procedure([ITEM.ref], write)
        thing = self.thing()
        with g.when(g.run(table, ZONE(thing), thing)):
            g.increase(CLOCK, None, 1)

    def insist(self, *_):
        g.require(self.condition(), "not allowed")


class _Mumbler(_Writer):
    """Also writes unread words, and flags that say which blocks ran."""

    def __init__(self, choices):
        super().__init__(choices)
        self.flags = []

    def block(self, depth, library):
        if not self.one(0, 1, 2):
            self.flags.append(g.unread("mumble", "card"))
        super().block(depth, library)
        self.flags.append(g.let(True))

    def condition(self):
        return self.one(super().condition(), *self.flags[-2:])


@st.composite
def programs_with_unread(draw):
    """A program, and its flags."""
    library = g.Library()
    source = draw(st.randoms(use_true_random=True))
    writer = _Mumbler(iter(lambda: source.randrange(720), None))
    with g.record() as recording:
        writer.block(2, library)
        writer.if_(1, library)
    return link(recording.block, library), writer.flags


@st.composite
def programs(draw):
    library = g.Library()
    source = draw(st.randoms(use_true_random=True))
    with g.record() as recording:
        _Writer(iter(lambda: source.randrange(720), None)).block(2, library)
    return link(recording.block, library)
