"""`diff`: what changed in meaning, between two wordings, files, commits or editions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ..analysis.runs import basics
from ..batch import Options
from ..errors import InputError
from ..files.load import Document
from ..files.records import Card
from ..game.base import Game, Request
from ..game.registry import find_game
from ..results import DiffResult
from .comparing import Side, broken_rulings, compare_cards
from .inference import game_for
from .steps import Step, plain_card
from .workspace import PathLike, Paths, Workspace, as_paths, cards_of

_ONLY_THESE = "Only these cards and rulings were compared. The game's own moves may differ too."
_FORMS = "Give OLD NEW, or CARD --new TEXT, or --base GITREF PATH, or --old-rules and --new-rules."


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
    jobs: int | None = None,
    cache: bool = True,
    progress: bool = False,
) -> DiffResult:
    """Compares two files or folders; a card, or `text`, with the wording `new`; paths with what they were at
    the git ref `base`; or a card, a path or all the cards under two editions or readings."""
    paths = as_paths(targets)
    other_rules = bool(old_rules or new_rules or old_readings or new_readings)
    near = [path for path in reversed(paths) if path.exists()]
    workspace = Workspace(cards=cards, game=game, rules=rules, readings=readings, config=config, near=near)
    names_a_card = other_rules and base is None and len(paths) == 1 and not near and not paths[0].suffix
    if new is not None or text is not None or names_a_card:
        if base is not None or len(paths) + (text is not None) != 1 or (new is None and not other_rules):
            raise InputError("these options do not make one comparison", None, _FORMS)
        step = Step(str(targets[0]) if targets else None, text, type)
        model, before, after = _wordings(workspace, step, new)
    else:
        before, after = _files(workspace, paths, base, other_rules, old_rules or new_rules)
        model = _one_game(workspace, [*before, *after])
    earlier = workspace if base is None else workspace.at(base)
    old_side = _side(earlier, model, before, old_rules, old_readings)
    new_side = _side(workspace, model, after, new_rules, new_readings)
    options = Options(jobs, cache, progress)
    compared = compare_cards(model, old_side, new_side, intent, options)
    # With a base, a ruling that the change deletes was deleted on purpose.
    holders = [*after, *(before if base is None else ()), *workspace.documents]
    holders += workspace.own_documents if base is None else []
    return DiffResult(
        compared,
        basics(model, Request(old_side.context)),
        basics(model, Request(new_side.context), [_ONLY_THESE] if other_rules else []),
        broken_rulings(model, old_side, new_side, holders, compared),
    )


def _side(
    workspace: Workspace,
    game: Game,
    documents: Sequence[Document],
    rules: str | None,
    readings: Mapping[str, str] | None,
) -> Side:
    cards = cards_of(documents, game)
    return Side(cards, workspace.context(game, cards, rules=rules, readings=readings))


def _wordings(
    workspace: Workspace, step: Step, new: str | None
) -> tuple[Game, list[Document], list[Document]]:
    game = game_for(workspace, step)
    card = step.find_card(game, workspace.context(game))
    assert card is not None
    reworded: Card = card
    if new is not None:
        typed = plain_card(game, new, step.type, "--new")
        # What the owner accepted or intended was said of another change.
        reworded = replace(card, text=typed.text, editions={}, reads_as=None, intent=None, accept=None)
    return game, [Document(Path(), game.name, (card,))], [Document(Path(), game.name, (reworded,))]


def _files(
    workspace: Workspace, paths: Sequence[Path], base: str | None, other_rules: bool, edition: str | None
) -> tuple[list[Document], list[Document]]:
    if base is not None:
        judged = workspace.judged(paths)
        before = workspace.load_at(base, judged)
        # A path that the change deletes has only removed cards. One that never was is a mistake.
        kept = [path for path in judged if path.exists() or not workspace.load_at(base, path)]
        return before, workspace.load(kept)
    if len(paths) == 2:
        return workspace.load(paths[0]), workspace.load(paths[1])
    if len(paths) > 2 or not other_rules:
        raise InputError("there are not two things to compare", None, _FORMS)
    documents = workspace.load(paths or workspace.settings.paths) or workspace.given(
        _with_edition(workspace, edition)
    )
    return documents, documents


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
