"""Every word of a question counts: without it, or with its opposite, the question is read otherwise or refused."""

import re

from verifier.analysis.english import reads_as

_PAIRS = [
    *("always never", "more fewer", "more less", "least most", "if unless", "with without", "and or"),
    *("possible impossible", "first second", "above below", "optional mandatory", "both neither"),
]
OPPOSITES = {one: other for pair in _PAIRS for one, other in (pair.split(), pair.split()[::-1])}
OPPOSITES |= {"i": "they", "me": "them", "my": "their", "their": "my", "they": "I", "opponent's": "own"}
OPPOSITES |= {"can": "must", "must": "can", "no": "some", "nothing": "something", "empty": "non-empty"}
OPPOSITES |= {"one": "two", "two": "three", "three": "four", "four": "five", "five": "six", "zero": "one"}

IDLE = {
    "They stress a question, and do not change it.": "ever still even really actually also too ok please total",
    "A kind is met by one of it, with or without them.": "a an any the some another of on one single",
    "They join words that are joined anyway.": "that then in order and both either to be is are it there for at",
    "A bare number is exact.": "exactly just only",
    "What has no owner named is that of the player who is spoken of.": "my your their own his me you",
    "What is asked is about the end, and a condition about the start.": "afterwards left remaining already up end",
    "The verb, or the other words, say what it is done to.": (
        "card cards die dice anything something character resource resources damage unit spell pile save test"
    ),
    "A run that is chosen or managed is a run.": "successfully able possible",
}
RESTATED = re.compile(
    r"""(?ix)
    ^(?:does|do|will|must|can|if|when)\b  # What is left is a statement, which asks the same.
    | (?<=began\s)with | (?<=started\s)with | (?<=keep\s)all | (?<=then\s)clause
    | (?<=by\s)playing | (?<=when\s)it's | (?<=while\s)I
    | always(?=.*at\smost)  # A limit holds always.
    """
)
_IDLE = {word for words in IDLE.values() for word in words.split()}
_WORD = re.compile(r"[\w'$+]+")


def changes(question):
    """The question with each word left out, and with it swapped. A word that may be idle is only swapped."""
    for match in _WORD.finditer(question):
        word = match[0].casefold()
        others = [""] * (word not in _IDLE and not RESTATED.match(question, match.start())) + (
            [OPPOSITES[word]] if word in OPPOSITES else []
        )
        if digits := re.search(r"\d+", word):
            others.append(word.replace(digits[0], str(int(digits[0]) + 1)))
        for other in others:
            yield " ".join(f"{question[: match.start()]}{other}{question[match.end() :]}".split())


def idle_words(game, request, question):
    """The changes that leave every reading as it was."""
    meant = reads_as(game, request, question)
    return [changed for changed in changes(question) if meant and reads_as(game, request, changed) == meant]
