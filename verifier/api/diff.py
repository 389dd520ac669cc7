"""`diff`: what changed in meaning, between two wordings, files, commits or editions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from ..analysis.runs import basics
from ..batch import Options, Setup
from ..errors import InputError
from ..files.load import Document, Loaded
from ..files.matching import Pair, pair_cards
from ..files.records import Card
from ..game.base import Game, Request
from ..game.registry import find_game
from ..results import DiffResult, Finding
from ..values import by_value
from .base import Base, at_base
from .comparing import Side, broken_rulings, compare_cards
from .completeness import refuse_loose_ends, refuse_rival_settings, refuse_stray_notes, unread_files
from .earlier import Earlier
from .errata import completed, review_cards, review_rulings, with_own_decisions
from .inference import game_for
from .reviews import Reviewer
from .second_opinion import heeds_cross_check
from .steps import Step, plain_card
from .workspace import PathLike, Paths, Workspace, as_paths, cards_of, each_once

_ONLY_THESE = "Only these cards and rulings were compared. The game's own moves may differ too."
_FORMS = "Give OLD NEW, or CARD --new TEXT, or --base GITREF PATH, or --old-rules and --new-rules."


@heeds_cross_check
def diff(
    *targets: PathLike,
    new: str | None = None,
    text: str | None = None,
    type: str | None = None,
    base: str | None = None,
    old_rules: str | None = None,
    new_rules: str | None = None,
    old_readings: Mapping[str, str] | None = None,
    new_readings: Mapping[str, str] | None = None,
    intent: str | None = None,
    cards: Paths = (),
    game: str | None = None,
    rules: str | None = None,
    readings: Mapping[str, str] | None = None,
    config: PathLike | None = None,
    cross_check: bool = False,
    jobs: int | None = None,
    cache: bool = True,
    progress: bool = False,
) -> DiffResult:
    """Compares two files or folders; a card, or `text`, with the wording `new`; paths with what they were where
    they parted from the git ref `base`; or a card, a path or all the cards under two editions or readings."""
    paths = as_paths(targets)
    other_rules = bool(old_rules or new_rules or old_readings or new_readings)
    near = [path for path in reversed(paths) if path.exists()]
    workspace = Workspace(cards=cards, game=game, rules=rules, readings=readings, config=config, near=near)
    names_a_card = other_rules and base is None and len(paths) == 1 and not near and not paths[0].suffix
    with ExitStack() as stack:
        if new is not None or text is not None or names_a_card:
            if base is not None or len(paths) + (text is not None) != 1 or (new is None and not other_rules):
                raise InputError("these options do not make one comparison", None, _FORMS)
            versions = _wordings(workspace, Step(str(targets[0]) if targets else None, text, type), new)
        elif base is not None:
            if config is None:
                refuse_rival_settings(paths)
            versions = _since(workspace, stack.enter_context(at_base(workspace, base, paths)), paths, base)
        else:
            versions = _files(workspace, paths, other_rules, old_rules or new_rules)
        model, pairs = versions.game, versions.pairs
        old_side = _side(versions.earlier, model, [one for one, _ in pairs if one], old_rules, old_readings)
    new_side = _side(workspace, model, [one for _, one in pairs if one], new_rules, new_readings)
    holders, findings = versions.holders, list[Finding]()
    if reviewer := versions.reviewer:
        old_setup, new_setup = Setup(model, old_side.context), Setup(model, new_side.context)
        pairs, findings = review_cards(reviewer, old_setup, new_setup, pairs)
        if versions.history:
            holders = completed(holders, new_setup, versions.history)
        today = [one for one in each_once(holders) if not any(one is old for old in versions.bygone)]
        refuse_loose_ends(workspace, (ruling for one in today for ruling in one.rulings), today)
        findings += review_rulings(reviewer, new_setup, new_side, today)
        findings += versions.history.deleted if versions.history else []
    every_edition = new is None and not (rules or other_rules)
    compared = compare_cards(
        model, old_side, new_side, pairs, intent, every_edition, Options(jobs, cache, progress)
    )
    rules_differ = other_rules or old_side.context.readings != new_side.context.readings
    return DiffResult(
        compared,
        basics(model, Request(old_side.context)),
        basics(model, Request(new_side.context), [_ONLY_THESE] if rules_differ else []),
        broken_rulings(model, old_side, new_side, pairs, holders, compared),
        tuple(versions.undecided),
        tuple(dict.fromkeys(versions.skipped)),
        tuple(findings),
    )


@by_value
class _Versions:
    game: Game
    earlier: Workspace
    """In which the old cards are read."""
    pairs: Sequence[Pair]
    holders: Sequence[Document]
    """Where the rulings are that a change may break, today's first."""
    undecided: Sequence[str] = ()
    skipped: Sequence[str] = ()
    reviewer: Reviewer | None = None
    """None where no card has changed: a wording is only tried out, or only the rules differ."""
    history: Earlier | None = None
    bygone: Sequence[Document] = ()
    """The holders that are of the old side alone."""


def _side(
    workspace: Workspace,
    game: Game,
    cards: Sequence[Card],
    rules: str | None,
    readings: Mapping[str, str] | None,
) -> Side:
    return Side(cards, workspace.context(game, cards, rules=rules, readings=readings))


def _wordings(workspace: Workspace, step: Step, new: str | None) -> _Versions:
    game = game_for(workspace, step)
    card = step.find_card(game, workspace.context(game))
    assert card is not None
    reworded: Card = card
    if new is not None:
        typed = plain_card(game, new, step.type, "--new")
        # What the owner accepted or intended was said of another change.
        reworded = replace(card, text=typed.text, editions={}, reads_as=None, intent=None, accept=None)
    return _Versions(game, workspace, [(card, reworded)], [*workspace.documents, *workspace.own_documents])


def _since(workspace: Workspace, base: Base, paths: Sequence[Path], ref: str) -> _Versions:
    # A path that the change deletes has only removed cards. One that never was is a mistake.
    today = workspace.loaded(
        [path for path in workspace.judged(paths) if path.exists() or not base.held(path)]
    )
    game = _one_game(workspace, [*base.judged_documents, *today.documents])
    refuse_stray_notes(workspace, today.documents)
    pairs = base.pairs(today, game.name)
    undecided = [*unread_files(workspace, [today]), *base.undecided(today, pairs)]
    holders, history = [*today.documents, *workspace.documents], Earlier(workspace, base, today, pairs)
    reviewer = Reviewer(workspace, [path for path in paths if path.exists()], ref)
    return _Versions(game, base, pairs, holders, undecided, _skipped(game, [today]), reviewer, history)


def _files(workspace: Workspace, paths: Sequence[Path], other_rules: bool, edition: str | None) -> _Versions:
    if len(paths) > 2 or (len(paths) < 2 and not other_rules):
        raise InputError("there are not two things to compare", None, _FORMS)
    if len(paths) == 2:
        loaded = [workspace.loaded(path) for path in paths]
    else:
        own = workspace.loaded(paths or workspace.settings.paths)
        loaded = [own if own.documents else Loaded(workspace.given(_with_edition(workspace, edition)))]
    documents = [document for side in reversed(loaded) for document in side.documents]
    game = _one_game(workspace, documents)
    refuse_stray_notes(workspace, documents)
    sides = [cards_of(side.documents, game) for side in loaded]
    pairs = pair_cards(*sides) if len(sides) == 2 else [(card, card) for card in sides[0]]
    holders = [*documents, *workspace.documents, *workspace.own_documents]
    found = _Versions(
        game, workspace, pairs, holders, unread_files(workspace, loaded), _skipped(game, loaded)
    )
    if len(sides) == 1:
        return found
    pairs = [(old and with_own_decisions(old, workspace.settings), new) for old, new in pairs]
    return replace(found, pairs=pairs, reviewer=Reviewer(workspace, paths[1:]), bygone=loaded[0].documents)


def _skipped(game: Game, loaded: Sequence[Loaded]) -> list[str]:
    others = (one for side in loaded for one in side.documents if one.game != game.name)
    return [
        *(note for side in loaded for note in side.skipped),
        *(f"{one.path} is not compared: it is of {one.game}" for one in others),
    ]


def _with_edition(workspace: Workspace, edition: str | None) -> Game:
    games = [find_game(name) for name in workspace.games()]
    having = [game for game in games if len(games) == 1 or (edition or "").casefold() in game.editions]
    if len(having) != 1:
        raise InputError("nothing tells which game is meant", None, "Give --game, or name a file.")
    return having[0]


def _one_game(workspace: Workspace, documents: Sequence[Document]) -> Game:
    names = sorted({document.game for document in documents})
    game = workspace.named_game
    if game and names and game.name not in names:
        raise InputError(f"the files hold cards of {' and '.join(names)}, and none of {game.name}", "--game")
    if not game and len(names) != 1:
        raise InputError(f"the files hold cards of {' and '.join(names) or 'no game'}", None, "Give --game.")
    return game or find_game(names[0])
