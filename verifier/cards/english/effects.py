"""How clauses join: if, may, or, to, and, unless.

From tight to loose: an `act` is a verb with its roles; a `clause` may have a subject; a `closed` one may have
a condition after it; a `chain` lists those; `priced` is "A to B"; `alternatives` list options; and an `opened`
statement, such as "if C, ..." or "you may ...", takes in all the words after it. Where English leaves the
grouping open, so does this grammar, and the readings are weighed later.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...text.nodes import find, walk
from ...text.templates import H, amended
from .. import tree as t
from ..queries import first_part, right_edge
from .coordination import coordinate, series

if TYPE_CHECKING:
    from ..lexicon import Lexicon


def define(lexicon: Lexicon) -> None:
    grammar, rule = lexicon.grammar, lexicon.rule
    rule("sentence", "{whole}", t.Sentence(H.whole))
    rule("sentence", "then (, {whole}|{whole})", t.Sentence(H.whole, "then"))
    rule("sentence", "then , in the same sentence , {whole}", t.Sentence(H.whole, "within"))
    grammar.include("whole", "statement")
    _explicit(lexicon)
    grammar.include("statement", "explicit", "chain", "commas", "priced", "alternatives", "opened")
    rule("whole", "{whole} (;|,) {otherwise}", t.And((H.whole, H.otherwise)))
    _clauses(lexicon)
    _chains(lexicon)
    _alternatives(lexicon)
    _opened(lexicon)


def _explicit(lexicon: Lexicon) -> None:
    """The wordings of a read-back. Each operand is one clause, or stands in brackets."""
    grammar, rule = lexicon.grammar, lexicon.rule
    grammar.include("explicit", "clause", guard=_is_one_clause)
    rule("explicit", "if at this point {condition} , {clause}", t.If(H.condition, H.clause), _is_about_now)
    rule("explicit", "if {condition} , {clause}", t.If(H.condition, H.clause))
    rule("explicit", "{clause} , if just before that {condition}", t.If(H.condition, H.clause, True))
    rule("explicit", "otherwise , that is if {outcome} , {clause}", t.Otherwise(H.clause, H.outcome))
    rule("explicit", "{players} may {act}", t.May(H.players, H.act))
    rule("explicit", "{players} may do this : {clause}", t.May(H.players, H.clause))
    rule(
        "explicit",
        "{clause} , and only if that is done in full , {clause:benefit}",
        t.To(H.clause, H.benefit),
    )
    averted = "{clause} , unless {players} first chooses/choose to do this in full : {clause:payment}"
    rule("explicit", averted, t.Unless(H.clause, H.players, H.payment))
    rule(
        "explicit",
        f"{{{series(grammar, 'clause', 'and')}:earlier}} , and {{clause}}",
        t.And((*H.earlier, H.clause)),
    )
    rule("listed-clauses", "{clause:one} ; or {clause:two}", (H.one, H.two))
    rule("listed-clauses", "{listed-clauses:earlier} ; or {clause}", (*H.earlier, H.clause))
    rule("explicit", "{players} chooses/choose one : {listed-clauses:all}", t.Or(H.all, H.players))
    rule(
        "explicit",
        "{players} chooses/choose {number} : {listed-clauses:all}",
        t.Or(H.all, H.players, H.number),
    )
    for sort in lexicon.sorts:
        rule(
            "explicit",
            f"for {{{sort}-phrase:things}} , {{clause}}",
            t.ForEach(H.things, H.clause),
            _is_of_all,
        )
    rule("explicit", "as many times as {amount} , {clause}", t.Repeat(H.clause, H.amount))
    rule("explicit", "at most as many times as {amount} , {clause}", t.Repeat(H.clause, H.amount, True))
    rather = t.Rather(H.clause, H.condition, H.other)
    rule("explicit", "{clause} , but in its place {clause:other} if just before that {condition}", rather)
    rule("explicit", "again and again until it is not done in full , {clause}", t.Repeat(H.clause))
    rule("explicit", "instead of that event , {clause}", t.Instead(H.clause))
    rule("explicit", "{later} , {clause}", t.Later(H.later, H.clause))
    rule("explicit", "now and {later} , {clause}", t.Later(H.later, H.clause, True))
    rule("explicit", "{duration} , {constant}", t.During(H.duration, H.constant))


def _is_one_clause(action: t.Action) -> bool:
    return isinstance(action, t.By | t.Do) or bool(action.label)


def _is_about_now(action: t.If) -> bool:
    return not any(isinstance(node, t.Was | t.Outcome) for node in walk(action.condition))


def _is_of_all(loop: t.ForEach) -> bool:
    return isinstance(loop.things, t.Pick) and loop.things.quantity == t.ALL


def _clauses(lexicon: Lexicon) -> None:
    grammar, rule = lexicon.grammar, lexicon.rule
    grammar.include("clause", "act")
    rule("clause", "{players} {act}", t.By(H.players, H.act), lambda by: by.body.form != "bare")
    rule("clause", r"\[ {statement} \] \( step {label} \)", amended(H.statement, label=H.label))
    rule("clause", r"\[ {whole} \]", H.whole)
    grammar.groupable.add("clause")
    grammar.include("open-clause", "clause")
    forced = t.By(H.players, H.body, forced=True)
    rule(
        "open-clause",
        "(force {players} to|have {players}|{players} chooses to|{players} must) {infinitive:body}",
        forced,
    )
    grammar.include("infinitive", "chain", "alternatives", guard=has_no_subject)
    grammar.include("infinitive", "menu")
    grammar.include("closed", "open-clause")
    for category, body in (("closed", "open-clause"), ("covered", "plain-chain")):
        rule(category, f"{{{body}:body}} [,] if {{condition}}", t.If(H.condition, H.body, True))
        rule(category, f"{{{body}:body}} [,] unless {{condition}}", t.If(t.Not(H.condition), H.body, True))
        averted = t.Unless(H.body, H.players, H.payment)
        rule(category, f"{{{body}:body}} [,] unless {{players}} {{payment}}", averted)
    grammar.include("payment", "act", "plain-chain", "plain-or", guard=has_no_subject)
    rule("closed", "{act} instead", t.Instead(H.act))
    rule("closed", "{act} up to {number} times", t.Repeat(H.act, t.Number(H.number), True))
    rule("closed", "{act} up to that many times", t.Repeat(H.act, t.Result(), True))
    rule("lasting", "{constant} {duration}", t.During(H.duration, H.constant))
    grammar.include("closed", "lasting")
    rule("closed", "{lasting} [,] if {condition}", t.If(H.condition, H.lasting, True))


def has_no_subject(action: t.Action) -> bool:
    first = first_part(action)
    return isinstance(first, t.Do) or (isinstance(first, t.By) and first.forced)


def _chains(lexicon: Lexicon) -> None:
    grammar, rule = lexicon.grammar, lexicon.rule
    coordinate(grammar, "plain-chain", "open-clause", "and", t.And)
    grammar.include("closed-chain", "closed")
    coordinate(grammar, "closed-chain", "closed", "and", t.And)
    grammar.include("chain", "closed-chain", "covered")
    grammar.include("last", "opened", "plain-or", "priced")
    rule("last", ", {opened}", H.opened)
    coordinate(grammar, "chain", "closed", "and", t.And, last="last")
    rule("chain", "{plain-or} [,] and {closed}", t.And((H.plain_or, H.closed)))
    earlier = f"{{{series(grammar, 'closed', 'and')}:earlier}}"
    rule(
        "commas", f"{earlier} , ({{closed:last}}|{{opened:last}})", t.And((*H.earlier, H.last)), _ends_plainly
    )
    grammar.include("cost", "closed-chain", "plain-or")
    grammar.include("benefit", "chain", "commas", "menu", "priced", "benefit-or")
    rule("priced", "{cost} [,] to {benefit}", t.To(H.cost, H.benefit), _has_an_infinitive)


def _ends_plainly(listed: t.And) -> bool:
    """In "A if C, B", the condition may as well be that of B."""
    return not any(isinstance(part, t.If | t.Later) for part in listed.parts[:-1])


def _has_an_infinitive(action: t.To) -> bool:
    first = first_part(action.benefit)
    return isinstance(action.benefit, t.Or) or (
        _is_an_order(first) and getattr(first, "form", "base") == "base"
    )


def _is_an_order(action: t.Action) -> bool:
    """As "decrease the cost of the next card this round" is too."""
    return has_no_subject(action) or isinstance(first_part(action), t.During)


def _alternatives(lexicon: Lexicon) -> None:
    grammar, rule = lexicon.grammar, lexicon.rule
    pair = t.Or((H.one, H.two))
    rule("plain-or", "{closed-chain:one} [,] or {closed-chain:two}", pair)
    rule("or-series", "{closed-chain:one} (,|, or) {closed-chain:two}", (H.one, H.two))
    rule("or-series", "{or-series:earlier} (,|, or) {closed-chain:one}", (*H.earlier, H.one))
    rule("long-or", "{or-series:earlier} [,] or {last-option:last}", t.Or((*H.earlier, H.last)))
    grammar.include("plain-or", "long-or")
    # A comma before "or" ends the benefit, unless "either" has opened a list inside it.
    rule("benefit-or", "{closed-chain:one} (or|or to) {closed-chain:two}", pair, has_no_subject)
    rule("benefit-or", "either {closed-chain:one} [,] or {closed-chain:two}", pair)
    grammar.include("benefit-or", "long-or", guard=has_no_subject)
    grammar.include("last-option", "closed-chain", "priced", "opened")
    rule("last-option", ", {opened}", H.opened)
    grammar.include("alternatives", "plain-or")
    rule("alternatives", "{closed-chain:one} [,] or {last-option:two}", pair)
    rule("alternatives", "{priced:one} , or {last-option:two}", pair)
    rule("alternatives", "{priced:one} or {priced:two}", pair)

    grammar.include("option", "chain", "commas", "priced", "opened")
    grammar.include("bullet", "option", "alternatives")
    rule("bullets", "• {bullet:one} [.] • {bullet:two}", (H.one, H.two))
    rule("bullets", "{bullets:earlier} [.] • {bullet:one}", (*H.earlier, H.one))
    for name, item, mark in (("semicolons", "option", ";"), ("comma-options", "short-option", ",")):
        rule(name, f"{{{item}:one}} ({mark}|{mark} or) {{{item}:two}}", (H.one, H.two))
        rule(name, f"{{{name}:earlier}} ({mark}|{mark} or) {{{item}:one}}", (*H.earlier, H.one))
    grammar.include("short-option", "closed-chain", "priced")
    listed = "([:] {bullets:all}|: {semicolons:all}|: {comma-options:all})"
    rule("menu", f"choose {{number}} {listed}", t.Or(H.all, count=H.number))
    rule("menu", "choose {number} : {short-option:one} or {short-option:two}", pair.but(count=H.number))
    rule("opened", f"{{players}} chooses/choose {{number}} {listed}", t.Or(H.all, H.players, H.number))


def _opened(lexicon: Lexicon) -> None:
    grammar, rule = lexicon.grammar, lexicon.rule
    grammar.include("opened", "menu", "otherwise")
    conditional = t.If(H.condition, H.statement)
    rule("opened", "if {condition} (,|:|, then) {statement}", conditional)
    rule("opened", "if {condition} {statement}", conditional, _needs_no_comma)
    rule("otherwise", "otherwise [,] {statement}", t.Otherwise(H.statement))
    rule("opened", "{players} may {infinitive-statement:body}", t.May(H.players, H.body))
    rule("opened", "may {infinitive-statement:body}", t.May(None, H.body))
    grammar.include(
        "infinitive-statement", "statement", guard=lambda body: _is_an_order(body) or _is_menu(body)
    )
    rule("opened", "{players} {statement}", t.By(H.players, H.statement), _shares_its_subject)
    rule("opened", "instead [,] {statement}", t.Instead(H.statement))
    grammar.include("scope", "statement")
    for sort in lexicon.sorts:
        rule("opened", f"for {{{sort}-phrase:things}} , {{scope}}", t.ForEach(H.things, H.scope), _is_of_all)
    rule(
        "opened",
        "{multiple} , {scope}",
        t.Repeat(H.scope, H.multiple),
        lambda r: not isinstance(r.times, t.Count),
    )
    rule("opened", "{later} [,|:] {scope}", t.Later(H.later, H.scope))
    rule("opened", "{duration} [,] {constant}", t.During(H.duration, H.constant))
    rule("opened", "now and {later} [,|:] {scope}", t.Later(H.later, H.scope, True))


def _is_menu(action: t.Action) -> bool:
    return isinstance(action, t.Or) and action.chooser is None


def _needs_no_comma(action: t.If) -> bool:
    """In "if you do gain a card", the verb may belong to the condition."""
    first = first_part(action.body)
    return not find(action.condition, t.Outcome) or getattr(first, "form", "") == "bare"


def _shares_its_subject(by: t.By) -> bool:
    if (
        isinstance(by.body, t.Do)
        or not has_no_subject(by.body)
        or getattr(first_part(by.body), "form", "") == "bare"
    ):
        return False
    later = list(right_edge(by.body))[1:] if isinstance(by.body, t.And) else [first_part(by.body)]
    return (
        not (isinstance(later[0], t.By) and not later[0].forced) and getattr(later[0], "player", None) is None
    )
