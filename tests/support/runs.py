"""All that can happen in one step from one state, by the interpreter alone."""

from collections import defaultdict
from functools import cached_property

from verifier.analysis.ask import subject_of
from verifier.lang import builder
from verifier.lang.linking import link
from verifier.lang.terms import END
from verifier.question.compile import compile_value
from verifier.run.evaluate import State, evaluate
from verifier.run.explore import Budget, all_ends
from verifier.run.machine import Machine
from verifier.run.trace import Narrator


class Runs:
    def __init__(self, game, scenario):
        self.game, self.scenario, self.narrator = game, scenario, Narrator(game.schema, game.describe)

    def answer(self, query):
        """Answers the queries below. Any other is an expression, and gets its values."""
        match query.split(": ", 1):
            case ["options", prompt]:
                return self.options(prompt)
            case ["told", words]:
                return any(words in line for line in self.lines)
            case ["times told", words]:
                return {sum(words in line.text for line in story) for story in self._stories}
            case ["chooser", prompt]:
                return {line.who for story in self._stories for line in story if line.text.startswith(prompt)}
            case ["written", words]:
                return {words in state for state in self.states()}
            case ["refused"]:
                return self.refusals()
            case ["stopped by"]:
                return {_cause(end) for end in self.ends()}
        return self.values(query)

    def values(self, expression):
        """Of several that semicolons part, the values that they have together."""
        with builder.record() as epilogue:
            builder.snapshot(END)
            terms = [compile_value(one, subject_of(self.scenario)) for one in expression.split("; ")]
        ends = self.ends(epilogue.block, watched=frozenset().union(*(term.reads for term in terms)))
        assert [end.statement for end in ends if end.status in ("unread", "endless")] == []
        found = {
            tuple(evaluate(term, end.run.state) for term in terms) for end in ends if end.status == "done"
        }
        return found if terms[1:] else {value for (value,) in found}

    def options(self, prompt):
        """All that any run offers at the decisions with these words."""
        return {label for asked, labels in self._traced[1].items() if prompt in asked for label in labels}

    def refusals(self):
        """The rule of each, or else its reason; "" for a run that is allowed."""
        stops = (end.statement if end.status == "refused" else None for end in self.ends())
        return {stop.rule or stop.reason if stop else "" for stop in stops}

    def states(self):
        """Each end, as a state file has it."""
        ends = self.ends(watched=frozenset(self.game.schema.fields))
        return {repr(self.game.write_state(end.run.state.store)) for end in ends if end.status == "done"}

    @cached_property
    def lines(self):
        return {line.text for story in self._stories for line in story}

    @cached_property
    def _stories(self):
        return [self.narrator.tell(end) for end in self._traced[0]]

    @cached_property
    def _traced(self):
        offered = defaultdict(set)

        def note(decision):
            statement, state = decision.statement, decision.run.state
            labels = (self.narrator.label(statement, state, choice) for choice, _ in decision.options())
            offered[self.narrator.prompt(statement)].update(labels)

        return self.ends(seen=note, tracing=True, watched=frozenset(self.game.schema.fields)), offered

    def ends(self, epilogue=None, seen=lambda _: None, **options):
        body = self.scenario.body + epilogue if epilogue else self.scenario.body
        machine = Machine(link(body, self.scenario.library), self.game.schema, **options)
        return list(all_ends(machine, self.scenario.start, Budget(20_000), seen))


def _cause(end):
    """The reason of a refusal, the words that are unread, or "" for a run that ends."""
    return "" if end.status == "done" else getattr(end.statement, "reason", None) or end.statement.text


def holds(term, store):
    return bool(evaluate(term, State(store)))


def is_legal(game, store):
    return all(holds(lemma.claim, store) for lemma in game.schema.invariants)
