"""How people put a question: its mode and conditions, and the card and effects that it is about."""

from __future__ import annotations

from collections.abc import Sequence

from ..cards import tree as t
from ..cards.english.coordination import coordinate
from ..cards.lexicon import Lexicon
from ..text.grammar import Grammar, Synonym
from ..text.nodes import find
from ..text.templates import H, amended
from . import deeds, modals, predicates
from . import tree as q
from .modals import THAT
from .plain import ORDINALS
from .predicates import BEING, DOING, SAYS, SUBJECT

_ONE_SENSE = "The words have one sense in a question."
_NO_CONDITIONS = (q.Using, q.Regardless, q.OnlyIf)


def define(grammar: Grammar, lexicon: Lexicon, opponents: Sequence[t.Things]) -> None:
    for topic in (_questions, _statements, _conditions, _cards, _effects, _synonyms):
        topic(grammar)
    modals.define(grammar)
    predicates.define(grammar, lexicon)
    deeds.define(grammar, lexicon)
    for sort in lexicon.sorts.keys() - {"player"}:
        grammar.rule(f"{sort}-adjective", "friendly|allied", t.Of(t.YOU))
        grammar.rule(f"{sort}-description", "of (mine|yours)", t.Of(t.YOU))
        grammar.rule(
            f"{sort}-description", "(belonging to|that belongs/belong to|owned by) {players}", t.Of(H.players)
        )
        for opponent in opponents[:1]:
            grammar.rule(f"{sort}-adjective", "(enemy|opposing|opponent)", t.Of(opponent))


def _questions(grammar: Grammar) -> None:
    """A helper before its subject. "Can't I draw?" asks the same as "Can I draw?"."""
    rule = grammar.rule
    for mode, helpers in {
        "can": "can|could|may|might|cannot",
        "must": "must",
        "does": "does|do|did|should|(does|do) not",
        "will": "will|would|(will|would) not",
    }.items():
        rule("asked-helper", helpers, mode)
    rule("asked-be", "is|are|was|were|(is|are) not", "does")
    helper, be = "{asked-helper:mode}", "{asked-be:mode}"
    rule(
        "asked-core",
        f"({helper} {SUBJECT} {DOING}|{be} {SUBJECT} {BEING})",
        q.Query(H.mode, SAYS),
        _has_a_clear_yes,
    )
    rule(
        "asked-core",
        f"{be} {SUBJECT} not {BEING}",
        q.Query(H.mode, q.Says(H.subject, t.Not(H.doing))),
        _has_a_clear_yes,
    )
    rule(
        "asked-core",
        f"{be} {SUBJECT} {BEING} {{asked-moment:moment}}",
        q.Query(H.mode, q.Says(H.subject, q.At(H.moment, H.doing))),
    )
    rule(
        "asked-core",
        f"({helper} {SUBJECT} , {{asked-given:given}} , {DOING}|{be} {SUBJECT} , {{asked-given:given}} , {BEING})",
        q.Query(H.mode, SAYS, (H.given,)),
    )
    rule("asked-core", f"({helper} there be|{be} there) {{asked-there:claim}}", q.Query(H.mode, H.claim))
    rule(
        "asked-core",
        f"{helper} there {{asked-adverb:adverb}} be {{asked-there:claim}}",
        q.Query(H.mode, q.Modal(H.adverb, H.claim)),
    )
    rule(
        "asked-core",
        f"{helper} {{asked-matter:given}} {DOING}",
        q.Query(H.mode, q.Says(q.AskedCard(), H.doing), (H.given,)),
        _is_about_a_run,
    )
    rule("asked-core", f"{helper} {{asked-event:claim}} (happen|occur)", q.Query(H.mode, H.claim))
    rule("asked-core", "{asked-core:it} [,] or not", H.it)


def _has_a_clear_yes(query: q.Query) -> bool:
    """To "Is it not possible ...?", yes could mean either."""
    said = query.claim.predicate
    return not (isinstance(said, t.Not) and isinstance(said.test, q.Modal))


def _is_about_a_run(query: q.Query) -> bool:
    """ "Does discarding a card give me resources?" The words after it are no further verb of its own."""
    return not isinstance(getattr(query.givens[0], "predicate", None), t.AllOf | t.AnyOf | q.Modal)


def _statements(grammar: Grammar) -> None:
    """An expectation says what the answer must be. A tag or a request makes a question of it."""
    rule = grammar.rule
    rule("asked-statement", THAT, q.Query("", H.claim))
    rule(
        "asked-statement",
        f"{{asked-adverb:mode}} {DOING}",
        q.Query("", q.Says(q.AskedCard(), q.Modal(H.mode, H.doing))),
    )
    for category, core in (("asked-told", "asked-statement"), ("asked-whole", "asked-core")):
        given = amended(H.query, givens=(H.given,))
        grammar.include(f"{category}-ending", core)
        rule(f"{category}-ending", f"{{{category}-ending:query}} [,] {{asked-given:given}}", given)
        grammar.include(category, f"{category}-ending")
        rule(
            category, f"{{asked-given:given}} (|{{asked-stop:stop}}|, then|then) {{{category}:query}}", given
        )
    rule("asked-stop", ",|.|?|:|;|-|- -|. . .", "")
    asking = amended(H.query, mode="does")
    rule(
        "asked-whole",
        "{asked-told:query} {asked-stop:stop} (right|correct|yes|true|is (that"
        "|this) (right|correct|true|so)|true or false)",
        asking,
    )
    tag = "((does|do|is|are|will|would|must) not|cannot) (you|it|they|he|she|there)"
    rule("asked-whole", f"{{asked-told:query}} [,] ({tag})", asking)
    rule(
        "asked-request",
        "((can|could) you|please|) (tell you|check|confirm|verify|prove|show) (that|if|whether)"
        "|you (wonder|want to know|would like to know|need to know) (if|whether)|do you know (if|whether)"
        "|are you (right|correct) (that|in thinking that|in thinking)|true or false {asked-stop:stop}",
        "",
    )
    rule("asked-whole", "{asked-request:request} {asked-told:query}", asking)
    grammar.include("asked-query", "asked-whole", "asked-told")
    given = amended(H.query, givens=(H.given,))
    rule("asked-query", "{asked-claim:given} (.|;|-|:) {asked-whole:query}", given)
    rule("asked-query", "{asked-claim:given} , {asked-whole-ending:query}", given)
    rule(
        "asked-query",
        "{asked-card:card} (:|-|,) {asked-whole:query}",
        amended(H.query, givens=(q.Using(H.card),)),
    )


def _conditions(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("asked-clause", f"{SUBJECT} {DOING}", SAYS)
    grammar.include("asked-clause", "fact", guard=_is_a_state)
    rule("asked-clause", "{asked-clause:it} {asked-moment:moment}", q.At(H.moment, H.it), _is_a_timed_fact)
    rule("asked-clause", "{asked-moment:moment} [,] {asked-clause:it}", q.At(H.moment, H.it))
    grammar.include(
        "asked-clause", "said-atom", guard=lambda atom: not isinstance(atom, q.Says | q.At) or _stands(atom)
    )
    rule("asked-there", "{things}", t.Exists(H.things))
    rule("asked-there", "{things} (left|remaining)", t.Exists(H.things))
    rule("asked-clause", "there (is|are|was|were) {asked-there:it}", H.it)
    rule("asked-clause", "there (is|are|was|were) not {asked-there:it}", t.Not(H.it))
    grammar.include("asked-there", "asked-event")
    rule("asked-there", "no {asked-happening:it}", t.Not(H.it))
    rule("asked-event", "(a|any|the|) {asked-happening:it}", H.it)
    rule("asked-clause", "{asked-event:it} (happens|occurs)", H.it)
    grammar.include("asked-claim", "asked-clause")
    for word, joined in (("and", t.AllOf), ("or", t.AnyOf)):
        coordinate(grammar, "asked-claim", "asked-clause", word, joined)
    rule(
        "asked-if",
        "if|when|while|where|(as|so) long as|in case|on condition that|in the event that|what (if|about if|about when)"
        "|(assuming|assume|given|provided|providing|supposing|suppose|say|let 's say|imagine) (that|)"
        "|even (if|when|while|though)|although|though|in a {asked-way:way} (where|in that)",
        "",
    )
    rule("asked-given", f"{{asked-if:word}} {THAT}", H.claim)
    rule("asked-given", f"(unless|except (if|when)) {THAT}", t.Not(H.claim))
    rule(
        "asked-given",
        "only {asked-given:it}",
        q.OnlyIf(H.it),
        lambda only: not isinstance(only.clause, _NO_CONDITIONS),
    )
    rule(
        "asked-given",
        f"(even|) (while|when|if) {BEING}",
        q.Says(q.SOMEONE, H.doing),
        lambda x: not isinstance(x.predicate, q.Passive),
    )
    having = "with|even with|start with|start from|(despite|while|when|) have"
    rule(
        "asked-given",
        "(from|on) {asked-having:it}",
        q.Says(q.SOMEONE, H.it),
        lambda x: isinstance(x.predicate, q.Empty),
    )
    rule("asked-given", "at {asked-having:it}", q.Says(q.SOMEONE, H.it), lambda said: not find(said, t.Pick))
    rule("asked-given", "after {asked-deed:doing}", q.Earlier(q.Says(q.SOMEONE, H.doing)), _is_no_play)
    rule("asked-given", f"(after|once) {SUBJECT} {DOING}", q.Earlier(SAYS), _is_no_play)
    rule("asked-given", f"({having}) {{asked-having:it}}", q.Says(q.SOMEONE, H.it))
    rule(
        "asked-given",
        "with {asked-having:it} {asked-moment:moment}",
        q.Says(q.SOMEONE, q.At(H.moment, H.it)),
        _is_of_the_start,
    )
    rule("asked-given", "(even|) without {asked-having:it}", q.Says(q.SOMEONE, t.Not(H.it)))
    rule(
        "asked-given", "against (|a opponent with|a player with) {asked-having:it}", q.Says(q.OPPONENT, H.it)
    )
    rule(
        "asked-given",
        "(with|after|on|from|by|through|in|because of|due to|despite|even with) {asked-event:it}",
        H.it,
    )
    rule("asked-given", "without {asked-event:it}", t.Not(H.it))
    rule(
        "asked-given",
        f"(even|) with {SUBJECT} {BEING}",
        SAYS,
        lambda x: not isinstance(x.predicate, q.Passive | q.Modal),
    )
    rule(
        "asked-given",
        "(with|through|via|by|because of|due to|thanks to|as a result of|as part of|under) {asked-card:card}",
        q.Using(H.card),
    )
    rule(
        "asked-given",
        "(from|off|off of|out of|for|to|on|after|during|regarding|about) {asked-card:card}",
        q.Using(H.card),
        _is_named,
    )
    rule("asked-given", "(from|off|off of|out of) it|this way|that way", q.Using(q.AskedCard()))
    rule("asked-given", "{asked-using:it}", H.it)
    rule("asked-using", "use {asked-card:card}", q.Using(H.card))
    rule(
        "asked-using",
        "(when|after|by|from|on|upon|while) {asked-play:verb} {asked-card:card}",
        q.Using(H.card, True),
    )
    rule("asked-play", "play|use|resolve", "")
    for opening, category in (("", "asked-clause"), ("(after|once)", "asked-using")):
        rule(
            category,
            f"{opening} you ({{asked-play:verb}}|played|used) {{asked-card:card}}",
            q.Using(H.card, True),
        )
        rule(
            category, f"{opening} {{asked-card:card}} (is|was|has been) (played|used)", q.Using(H.card, True)
        )
        theirs = q.Using(amended(H.card, theirs=True), True)
        rule(
            category,
            f"{opening} {{asked-rival:who}} (plays|uses|resolves|played|used|play|use)"
            f" {{asked-card:card}} (|on you|against you)",
            theirs,
        )
    rule("asked-rival", "(your|a) opponent|they|another player|someone else", "")
    rule("asked-card", "((your|a) opponent 's|their) {card-title:name}", q.AskedCard(H.name, theirs=True))
    rule("asked-using", "(after|once) {asked-card:card} (resolves|has resolved|is resolved)", q.Using(H.card))
    grammar.include("asked-moment", "said-moment")
    rule(
        "asked-moment",
        "beforehand|initially|to begin with|to start with|to start|at the beginning|at first",
        q.START,
    )
    rule("asked-moment", "afterward|after|after that|at the end|in the end|by the end|as a result", q.END)


def _is_of_the_start(says: q.Says) -> bool:
    return bool(says.predicate.moment == q.START)


def _is_no_play(earlier: q.Earlier) -> bool:
    verbs = [do.verb for do in find(earlier, t.Do)]
    return bool(verbs) and not {"play", "use"}.intersection(verbs)


def _is_a_state(fact: t.Test) -> bool:
    """What players did is a clause of the question's own, unless it is about an earlier time."""
    said = fact.test if isinstance(fact, t.Not) else fact
    return (
        bool(said.done.period) if isinstance(said, t.Happened) else not isinstance(said, t.Outcome | t.Holds)
    )


def _is_a_timed_fact(at: q.At) -> bool:
    return not isinstance(at.inner, q.Says | q.At)


def _stands(atom: q.Says | q.At) -> bool:
    return isinstance(atom, q.Says) and isinstance(atom.subject, q.Stand)


def _is_named(using: q.Using) -> bool:
    return using.card != q.AskedCard("it")


def _cards(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("asked-card", "{card-title:name}", q.AskedCard(H.name))
    rule(
        "asked-card",
        "this|this card|the card|this one|(this|the) (ability|effect|text|wording)|she|he",
        q.AskedCard(),
    )
    rule("asked-card", "it", q.AskedCard("it"))
    rule("asked-card", "{asked-play:verb} {asked-card:it}", H.it)
    rule(
        "asked-card",
        "(your|his|her|a|the|one) {card-title:name}|the card {card-title:name}",
        q.AskedCard(H.name),
    )
    rule("asked-whose", "{asked-card:it} ('s|')", H.it)
    rule("asked-whose", "its|its own|her|his", q.AskedCard())
    rule("asked-card", "{asked-whose:it} (ability|effect|text)", H.it)
    rule("asked-ability", "{asked-ordinal:it} ability", H.it)
    for kind in ("special", "action", "power action", "claim"):
        rule("asked-ability", f"{kind}|{kind} ability", kind)
    rule("asked-ability", "trigger|triggered ability|reaction", "triggered")
    rule("asked-card", "{asked-whose:card} {asked-ability:which}", amended(H.card, ability=H.which))
    rule(
        "asked-card", "the {asked-ability:which} (of|on) {asked-card:card}", amended(H.card, ability=H.which)
    )
    rule("asked-card", "(the|this) {asked-ability:which}", q.AskedCard("", H.which))
    for number, ordinal in enumerate(ORDINALS, 1):
        rule("asked-ordinal", f"{ordinal}|{number}{ordinal[-2:]}", number)
    rule("asked-ordinal", "last|final", -1)


def _effects(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("asked-part", "sentence", "sentence")
    rule("asked-part", "effect|clause|part|instruction|half|step", "effect")
    rule("asked-then", '(then|" then ") ([-] (clause|part|effect|sentence|half|bit))|then|" then "', "")
    rule("asked-which", "{asked-ordinal:number} {asked-part:kind}", q.EffectRef(H.number, H.kind))
    rule("asked-which", "{asked-then:words}", q.EffectRef(None, "then"))
    rule("asked-which", "{asked-ordinal:number} {asked-then:words}", q.EffectRef(H.number, "then"))
    rule(
        "asked-which",
        "{quoted} (part|clause|sentence|effect)",
        q.EffectRef(words=H.quoted),
        lambda x: x.words.lower() != "then",
    )
    rule("asked-effect", "the {asked-which:it}", H.it)
    rule("asked-effect", "(a|any) {asked-then:words}", q.EffectRef(None, "then"))
    rule(
        "asked-effect",
        "(each|both|all|all the|all of the|all its|both of the) (effect/effects"
        "|sentence/sentences|part/parts|clause/clauses|halves)",
        q.EffectRef(None, "each"),
    )
    rule("asked-effect", "{asked-part:kind} {number}", q.EffectRef(H.number, H.kind))
    rule("asked-effect", "the (whole|entire|full) (card|ability|effect|text)", q.EffectRef(None, "all"))
    rule("asked-effect", "{quoted}", q.EffectRef(words=H.quoted))
    rule("asked-effect", "{asked-whose:card} {asked-which:it}", amended(H.it, of=H.card))
    rule("asked-effect", "{asked-effect:it} (of|on|in) {asked-card:card}", amended(H.it, of=H.card))
    fires, resolves, reached = (q.Flag(f"effect:{flag}") for flag in ("fires", "resolves", "reached"))
    rule(
        "asked-verb",
        "fires/fire|happens/happen|triggers/trigger|applies/apply|occurs/occur|goes/go off",
        fires,
    )
    rule(
        "asked-verb",
        "takes/take effect|kicks/kick in|goes/go through|goes/go ahead|activates/activate|works/work",
        fires,
    )
    rule(
        "asked-verb",
        "(fully|completely) resolves/resolve|resolves/resolve (fully|completely|in full)",
        resolves,
    )
    rule("asked-verb", "resolves/resolve", q.Resolves())
    rule("asked-being", "resolved", q.Resolves())
    rule("asked-being", "(fully|completely) resolved|resolved (fully|completely|in full)", resolves)
    rule("asked-being", "reached", reached)
    rule("asked-being", "triggered|applied|carried out|done|performed", fires)
    rule("asked-being", "cut off|blocked|prevented", t.Not(reached))
    rule("asked-verb", "fails/fail|fizzles/fizzle", t.Not(t.AllOf((fires, resolves))))
    rule("asked-which", '(if|" if ") [-] (clause|part|effect|sentence)', q.EffectRef(None, "if"))
    rule("asked-being", "skipped|ignored", t.Not(fires))
    rule("asked-being", "optional", q.Modal("decline", fires))
    rule("asked-being", "mandatory|compulsory|required|obligatory", q.Modal("must", fires))
    rule(
        "asked-verb",
        "(skips/skip|declines/decline|ignores/ignore) {asked-effect:it}",
        q.Causes(q.Says(H.it, t.Not(fires))),
    )
    for verbs, test in {
        "resolves/resolve": q.Resolves(),
        "(fully|completely) resolves/resolve": resolves,
        "gets/get|does/do|triggers/trigger|performs/perform|carries/carry out|uses/use": fires,
        "reaches/reach|gets/get to": reached,
    }.items():
        rule("asked-verb", f"({verbs}) {{asked-effect:it}}", q.Causes(q.Says(H.it, test)))
    whole = q.Causes(q.Says(H.it, resolves))
    rule(
        "asked-verb",
        "(fully|completely) resolves/resolve {asked-card:it}|resolves/resolve"
        " {asked-card:it} (fully|completely|in full)",
        whole,
    )
    rule(
        "asked-effect",
        "(neither|no) {asked-part:part}|(neither|none) of the (sentences|effects)",
        q.EffectRef(None, "none"),
    )
    rule(
        "asked-effect",
        "(either|any) {asked-part:part}|(either|any|one) of the (sentences|effects)",
        q.EffectRef(None, "any"),
    )


def _synonyms(grammar: Grammar) -> None:
    idle, polite = "They stress a question, and do not change it.", "They lead up to a question."
    stress = "still|actually|really|somehow|also|even|legally|simply|technically|truly|accidentally|yet|successfully"
    setting = (
        "in (this|the) game|(by|under|according to) the rules|(rules|) as (written|worded|printed)|in theory"
    )
    ending = "at all|in total|in all|total|overall|altogether|anyway|too|as well|either|here|in (one|a|any one) move"
    for synonym in (
        Synonym(f"({stress}) {{asked-one}}", "{asked-one}", idle),
        Synonym("(still|actually|really|also|even) {asked-doing}", "{asked-doing}", idle),
        Synonym(
            "(still|actually|really|also|even|legally|technically|at all) {asked-being}",
            "{asked-being}",
            idle,
        ),
        Synonym(f"{{asked-verb}} ({ending})", "{asked-verb}", idle),
        Synonym(f"{{asked-being}} ({ending})", "{asked-being}", idle),
        Synonym("{asked-subject} itself", "{asked-subject}", idle),
        Synonym(
            "(so|ok|okay|and|hi|hey|please|question|quick question|rules question"
            "|just to (check|confirm|be sure|be clear))"
            " [,|:|-] {asked-query}",
            "{asked-query}",
            polite,
        ),
        Synonym(f"({setting}) [,] {{asked-query}}|{{asked-query}} [,] ({setting})", "{asked-query}", idle),
        Synonym("{asked-query} [,] please", "{asked-query}", polite),
        Synonym(
            "(the other player|the opponent|the enemy|the opposing player|your opp|the opp)",
            "your opponent",
            _ONE_SENSE,
        ),
        Synonym("(the active player|the player)", "you", _ONE_SENSE),
        Synonym("(anybody|any one)", "anyone", _ONE_SENSE),
        Synonym("(left|remaining) in", "in", _ONE_SENSE),
        Synonym("(a total of|as many as|a full|the full) {numeral}", "{numeral}", idle),
        Synonym("(which|who)", "that", _ONE_SENSE),
        Synonym("(but|yet|as well as|plus|and yet)", "and", _ONE_SENSE),
        Synonym("(over|in excess of)", "more than", _ONE_SENSE),
        Synonym("(under|below)", "less than", _ONE_SENSE),
        Synonym("or under", "or less", _ONE_SENSE),
        Synonym("precisely", "exactly", _ONE_SENSE),
        Synonym("(no less than|no fewer than|a minimum of)", "at least", _ONE_SENSE),
        Synonym("(not more than|a maximum of)", "at most", _ONE_SENSE),
        Synonym("winds up", "ends up", _ONE_SENSE),
        Synonym("wind up", "end up", _ONE_SENSE),
    ):
        grammar.synonym(synonym)
