"""The mutants of one source file. Each drops a guard, flips a comparison, or swaps a gate for plain order."""

import ast
import copy
import re
from dataclasses import dataclass

_RULE = re.compile(r"\b[A-Z]{1,2}\d{1,3}\b")
_GATE = re.compile(r"resolve[sd]\b|reached|\bpaid\b")
_FLIPPED = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
}
_JUNCTIONS = ("all_of", "and_")
_ONLY_TRACE = ("note", "Note", "Lemma")


@dataclass(frozen=True)
class Mutant:
    line: int
    kind: str
    before: str
    after: str
    rules: frozenset[str]
    """Those that its statement cites, or else its function."""
    function: str
    tree: ast.Module
    place: int

    def source(self):
        tree = copy.deepcopy(self.tree)
        old, new = list(ast.walk(tree))[self.place], ast.parse(self.after, mode="eval").body

        class Swap(ast.NodeTransformer):
            def visit(self, node):
                return new if node is old else self.generic_visit(node)

        return ast.unparse(Swap().visit(tree))


def mutants(source):
    tree = ast.parse(source)
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    found = []
    for place, node in enumerate(ast.walk(tree)):
        around = [node]
        while around[-1] in parents:
            around.append(parents[around[-1]])
        function = next((one for one in around if isinstance(one, ast.FunctionDef)), None)
        if function is None or _changes_no_run(around):
            continue
        for kind, after in _changes(node):
            scopes = around[: around.index(function) + 1]
            rules = next(filter(None, (_RULE.findall(ast.unparse(scope)) for scope in scopes)), ())
            found.append(
                Mutant(
                    node.lineno, kind, ast.unparse(node), after, frozenset(rules), function.name, tree, place
                )
            )
    return sorted(found, key=lambda mutant: (mutant.line, mutant.place))


def _changes(node):
    text = ast.unparse
    match node:
        case ast.Compare(left=left, ops=[operator], comparators=[right]) if type(operator) in _FLIPPED:
            yield "comparison", text(ast.Compare(left, [_FLIPPED[type(operator)]()], [right]))
        case ast.BinOp(left=left, op=ast.BitAnd(), right=right):
            yield from (("guard", text(left)), ("guard", text(right)))
        case ast.Tuple(elts=[_, ast.Constant(value=str()) as reason, ast.Constant(value=str(rule))]):
            if _RULE.fullmatch(rule):
                yield "guard", f"(__import__('verifier.game').game.TRUE, {text(reason)}, {rule!r})"
        case ast.Call(func=function, args=args):
            yield from _changed_calls(node, _name(node), function, args)


def _changed_calls(call, name, function, args):
    def called(arguments):
        return ast.unparse(ast.Call(function, arguments, call.keywords))

    if name in ("when", "require") and args:
        kind = "gate" if name == "when" and _GATE.search(ast.unparse(args[0])) else "guard"
        yield kind, called([ast.Constant(True), *args[1:]])
    elif name in _JUNCTIONS and len(args) > 1:
        yield from (("guard", called(args[:n] + args[n + 1 :])) for n in range(len(args)))
    elif isinstance(function, ast.Attribute):
        if name in ("where", "without"):
            yield "guard", ast.unparse(function.value)
        elif name in ("eq", "ne"):
            other = ast.Attribute(function.value, "ne" if name == "eq" else "eq")
            yield "comparison", ast.unparse(ast.Call(other, args, []))
        elif name == "le" and len(args) == 2:
            yield "comparison", called(args[::-1])


def _changes_no_run(around):
    """Whether the node only words a trace or an invariant, or guards statements that do."""

    def is_trace(node):
        return _name(node.value if isinstance(node, ast.Expr) else node) in _ONLY_TRACE

    statement = next(node for node in around if isinstance(node, ast.stmt))
    return any(map(is_trace, around)) or (
        isinstance(statement, ast.With) and all(map(is_trace, statement.body))
    )


def _name(node):
    function = getattr(node, "func", None)
    return getattr(function, "attr", getattr(function, "id", ""))
