"""The words of possibility and necessity: helpers, adverbs and adjectives. `moods` says what they come to."""

from __future__ import annotations

from ..cards import tree as t
from ..text.grammar import Grammar
from ..text.templates import H
from . import tree as q
from .predicates import BEING, DOING, SAYS, SUBJECT

THAT = "{asked-claim:claim}"
_ANY_TIME = (
    "ever|at any (point|time)|in any (way|case|situation|state)|under any (circumstances|circumstance|conditions)"
    "|in some (cases|situations|way)|sometimes"
)


def define(grammar: Grammar) -> None:
    _helpers(grammar)
    _adverbs(grammar)
    _adjectives(grammar)


def _helpers(grammar: Grammar) -> None:
    rule, doing = grammar.rule, q.Modal(H.mode, H.doing)
    for mode, words in {
        "can": "can|could|gets/get to|manages/manage to|has/have (the|a) (option|choice|chance) (to|of)",
        "ever": "might",
        "must": "must|has/have to|needs/need to",
    }.items():
        rule("asked-modal", words, mode)
    rule("asked-doing", f"{{asked-modal:mode}} {DOING}", doing)
    rule("asked-doing", f"may {DOING}", q.Modal("can", H.doing), lambda x: not isinstance(x.inner, t.Not))
    rule("asked-doing", f"cannot {DOING}", t.Not(q.Modal("can", H.doing)))
    rule("asked-doing", f"(will|would|should) {DOING}", H.doing)
    rule("asked-being", f"going to {DOING}", H.doing)
    rule("asked-doing", f"(does|do|did|) not {DOING}", t.Not(H.doing), _is_wide)
    declines = "(declines/decline|refuses/refuse) to|(chooses/choose|opts/opt|decides/decide) (not to|to not)"
    avoids = "avoids/avoid|skips/skip|opts/opt out of|gets/get out of"
    rule("asked-one", f"({declines}|{avoids}) {{asked-one:doing}}", q.Modal("decline", H.doing))
    rule("asked-one", f"(declines/decline|{avoids}) {{asked-nominal:doing}}", q.Modal("decline", H.doing))
    caused = q.Causes(SAYS)
    rule(
        "asked-one",
        f"(lets/let {SUBJECT}|(allows/allow|enables/enable) {SUBJECT} to) {DOING}",
        q.Modal("can", caused),
    )
    forced = q.Causes(q.Forced(SAYS))
    rule("asked-verb", f"(forces/force|requires/require|compels/compel) {SUBJECT} to {DOING}", forced)
    means = "((has/have|needs/need) to {asked-doing:means}|needs/need {asked-having:means})"
    needs = q.Modal("never", q.Needs(H.means, H.doing))
    rule("asked-doing", f"{means} (to|in order to|to be able to) {DOING}", needs)
    for_it = q.Modal("never", q.Needs(H.means, q.Causes(SAYS)))
    rule("asked-doing", f"{means} (for|in order for) {SUBJECT} to {DOING}", for_it)
    rule(
        "asked-core",
        f"must {SUBJECT} {{asked-doing:means}} (to|in order to) {DOING}",
        q.Query("does", q.Says(H.subject, needs)),
    )
    wanting = t.Not(q.Modal("can", t.Do(H.verb, "loose", H.things)))
    rule("asked-doing", "has/have (nothing|no {asked-one-such:things}) (left|) to {asked-word:verb}", wanting)
    rule(
        "asked-clause",
        "there is/are (nothing|no {asked-one-such:things}) (left|) to {asked-word:verb}",
        q.Says(q.AskedCard(), wanting),
    )
    rule(
        "asked-doing",
        f"(requires/require|takes/take) {{asked-having:means}} to {DOING}",
        q.Modal("never", q.Causes(q.Says(t.YOU, q.Needs(H.means, q.Causes(q.Says(q.AskedCard(), H.doing)))))),
    )
    rule("asked-doing", "has/have no {unit} (left|) to {asked-word:verb}", q.Lacks(H.unit))


def _is_wide(denial: t.Not) -> bool:
    """ "Not draw or discard" is neither. In "not draw and discard" it is only about the first."""
    return not isinstance(denial.test, t.AllOf) or denial.test.label == "both"


def _adverbs(grammar: Grammar) -> None:
    rule = grammar.rule
    for mode, words in {
        "ever": "ever|sometimes|possibly|potentially|conceivably|theoretically|occasionally",
        "always": "always|necessarily|definitely|invariably|certainly",
        "never": "never",
        "only": "only|just|only ever",
    }.items():
        rule("asked-adverb", words, mode)
    rule("asked-doing", f"{{asked-adverb:mode}} {DOING}", q.Modal(H.mode, H.doing))
    rule("asked-being", f"{{asked-adverb:mode}} {BEING}", q.Modal(H.mode, H.doing))
    rule("asked-one", f"{{asked-verb:doing}} ({_ANY_TIME})", q.Modal("ever", H.doing))
    rule("asked-being", f"{BEING} ({_ANY_TIME})", q.Modal("ever", H.doing))
    rule(
        "asked-given",
        "whatever happens|regardless|unconditionally|without fail|for sure"
        "|for certain|each time|in each (case|state|situation)|in all (cases|situations)|either way",
        q.Regardless(),
    )
    rule("asked-given", f"whether or not {THAT}|(no matter|regardless of) {{whatever}}", q.Regardless())


def _adjectives(grammar: Grammar) -> None:
    rule = grammar.rule
    for mode, words in {
        "possible": "possible|conceivable",
        "can": "legal|allowed|permitted|ok|okay|fine|a option",
        "always": "guaranteed|certain|inevitable",
        "must": "mandatory|compulsory|required|obligatory|necessary|forced",
        "never": "impossible|illegal|forbidden|ruled out",
        "decline": "optional|voluntary|a choice",
    }.items():
        rule("asked-likely", words, mode)
    for mode, words in {
        "can": "able|allowed|permitted|free|entitled",
        "always": "guaranteed|certain|sure|bound",
        "must": "forced|required|obliged|obligated|compelled|made",
    }.items():
        rule("asked-being", f"({words}) to {DOING}", q.Modal(mode, H.doing))
    rule("asked-being", f"capable of {DOING}", q.Modal("can", H.doing))
    unable = t.Not(q.Modal("can", H.doing))
    rule("asked-being", f"((unable|forbidden) to|(prevented|stopped|barred) from) {DOING}", unable)

    rule("asked-that", f"(that|) {THAT}", H.claim)
    grammar.include("asked-tail", "asked-that")
    rule("asked-tail", f"for {SUBJECT} to {DOING}", SAYS)
    rule("asked-tail", f"for {SUBJECT} not to {DOING}", q.Says(H.subject, t.Not(H.doing)))
    rule("asked-tail", f"to {DOING}", q.Says(t.YOU, H.doing))
    rule("asked-tail", f"not to {DOING}", q.Says(t.YOU, t.Not(H.doing)))
    rule("asked-tail", "for there to be {asked-there:it}", H.it)
    rule("asked-being", "{asked-likely:mode} {asked-tail:claim}", q.Modal(H.mode, q.That(H.claim)))
    rule("asked-being", "(true|so|the case|correct|right) {asked-that:claim}", q.That(H.claim))
    rule("asked-verb", f"(happens/happen|be|occurs/occur) that {THAT}", q.That(H.claim))
    rule("asked-verb", "means/mean ({asked-that:claim}|{asked-event:claim})", q.Causes(H.claim))

    rule(
        "asked-way",
        "way/ways|case/cases|situation/situations|(game|board|) state/states|scenario/scenarios|chance|possibility"
        "|circumstance/circumstances|(edge|corner) case/cases|line|position",
        "",
    )
    grammar.include("asked-how", "asked-tail")
    rule("asked-how", f"(where|when|(in|under|by) that) {THAT}", H.claim)
    rule("asked-how", f"of {DOING}", q.Says(t.YOU, H.doing))
    rule("asked-how", f"of {SUBJECT} {DOING}", SAYS)
    possible = q.Modal("possible", H.claim)
    rule("asked-there", "(a|any|some|) {asked-way:way} {asked-how:claim}", possible)
    rule("asked-there", "no {asked-way:way} {asked-how:claim}", t.Not(possible))
    rule("asked-there", "{asked-adverb:mode} {asked-there:claim}", q.Modal(H.mode, H.claim))
    rule("asked-core", "any {asked-way:way} {asked-how:claim}", q.Query("does", possible))
    rule("asked-core", "{asked-likely:mode} {asked-tail:claim}", q.Query("does", q.Modal(H.mode, H.claim)))

    rule("asked-nominal", "(the|a) {asked-word:verb}", t.Do(H.verb, "loose"))
    rule("asked-matter", "{asked-nominal:doing}", q.Says(q.AskedCard(), H.doing))
    rule("asked-matter", "{asked-whose:card} {asked-word:verb}", q.Says(H.card, t.Do(H.verb, "loose")))
    by_it = q.Says(q.Provided(t.YOU, q.Using(H.card)), H.doing)
    rule("asked-matter", "{asked-deed:doing} (with|from|for|to) {asked-card:card}", by_it)
    rule(
        "asked-matter",
        "{asked-nominal:doing} (with|from|for|on|in|of) {asked-card:card}",
        q.Says(H.card, H.doing),
    )
    rule("asked-matter", DOING, q.Says(t.YOU, H.doing))
    grammar.include("asked-matter", "asked-event")
    judged = q.Modal(H.mode, H.claim)
    for opening, template in (("", judged), ("{asked-adverb:outer}", q.Modal(H.outer, judged))):
        rule(
            "asked-core",
            f"is {{asked-matter:claim}} {opening} {{asked-likely:mode}}",
            q.Query("does", template),
        )
        rule("asked-clause", f"{{asked-matter:claim}} is {opening} {{asked-likely:mode}}", template)
    needed = q.Modal("never", t.AllOf((H.end, q.Lacking(H.claim))))
    rule(
        "asked-core",
        "is {asked-matter:claim} (required|necessary|needed) (in order|) {asked-tail:end}",
        q.Query("does", needed),
    )
    had = t.AllOf((H.end, q.Says(t.YOU, q.Lacking(H.means))))
    rule(
        "asked-core",
        "is/are {asked-having:means} (required|necessary|needed) (in order|) {asked-tail:end}",
        q.Query("never", had),
    )
    rule("asked-there", "(a|any) guarantee {asked-that:claim}", q.Modal("always", H.claim))
    rule("asked-being", "guaranteed {asked-reward:doing}", q.Modal("always", H.doing))
    rule("asked-matter", "{asked-reward:doing}", q.Says(t.YOU, H.doing))
    left_out = q.Modal("decline", H.claim)
    rule(
        "asked-core",
        "can {asked-matter:claim} be (skipped|avoided|declined|refused)",
        q.Query("can", left_out),
    )
