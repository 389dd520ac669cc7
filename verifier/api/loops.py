"""`verifier loops`, and the drawing of a loop for `graph`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..analysis.loops.witnesses import loop_of
from ..batch import Options, Setup
from ..errors import InputError
from ..results import Basics, GraphResult, Loop, LoopsResult, OpenLoop
from .combinations import USUAL_SIZE, Company
from .completeness import unread_files
from .inference import game_for
from .judged import Judged
from .second_opinion import heeds_cross_check
from .steps import Step
from .workspace import PathLike, Paths, Workspace

LARGEST_SIZE = 6


@heeds_cross_check
def loops(
    paths: Paths = (),
    *,
    size: int = USUAL_SIZE,
    searches: int | None = None,
    cards: Paths = (),
    game: str | None = None,
    rules: str | None = None,
    readings: Mapping[str, str] | None = None,
    legal: str | None = None,
    config: PathLike | None = None,
    cross_check: bool = False,
    jobs: int | None = None,
    cache: bool = True,
    progress: bool = False,
) -> LoopsResult:
    """Looks for endless play among the cards in `paths`, alone or with any of `cards`.

    `size` is the most different cards in a loop, and `searches` the most combinations that are played out.
    """
    if not 1 <= size <= LARGEST_SIZE:
        raise InputError(f"a loop has from 1 to {LARGEST_SIZE} different cards here, not {size}", "--size")
    if searches is not None and searches < 0:
        raise InputError(f"there cannot be {searches} searches", "--searches")
    workspace = Workspace(
        cards=cards, game=game, rules=rules, readings=readings, legal=legal, config=config, near=paths
    )
    loaded = workspace.loaded(workspace.judged(paths))
    judged = Judged(workspace, loaded.documents)
    setups = [setup for setup in dict.fromkeys(setup for setup, _ in judged.cards) if setup.game.has_loops]
    if not setups:
        raise InputError(
            "the files hold no cards of a game in which loops are looked for", None, "Name those of the set."
        )
    found: list[Loop] = []
    undecided = [OpenLoop((), why) for why in unread_files(workspace, [loaded])]
    unread, covered = list[str](), list[str]()
    for setup in setups:
        own = [card for of, card in judged.cards if of is setup]
        company = Company(workspace, setup, own, Options(jobs, cache, progress))
        survey = company.survey(size, searches)
        found += [loop for loop, _ in survey.loops]
        undecided += survey.undecided
        unread += [card.name for card in company.unread]
        covered.append(company.covered(size))
    return LoopsResult(
        tuple(found),
        tuple(undecided),
        tuple(dict.fromkeys(unread)),
        " ".join(covered),
        tuple(map(_basics, setups)),
    )


def loop_graph(
    names: Sequence[str],
    *,
    cards: Paths = (),
    game: str | None = None,
    rules: str | None = None,
    readings: Mapping[str, str] | None = None,
    config: PathLike | None = None,
) -> GraphResult:
    """The cards of a loop, with what happens between one and the next."""
    if not 1 <= len(names) <= LARGEST_SIZE:
        raise InputError(f"a loop has from 1 to {LARGEST_SIZE} different cards here", None, "Name its cards.")
    workspace = Workspace(cards=cards, game=game, rules=rules, readings=readings, config=config)
    model = game_for(workspace, Step(names[0]))
    context = workspace.context(model)
    named = [context.pool.find(name) for name in dict.fromkeys(names)]
    for card in named:
        if failures := model.read(card, context).failures:
            raise InputError(f'{card.label} has words that are not understood: "{failures[0].text}"')
    if not (model.loop_rules and (loop := loop_of(model, model.loop_rules, named, context))):
        raise InputError(
            "no loop of these cards is found", None, "`verifier loops` lists those that there are."
        )
    return GraphResult(loop.graph.title, (loop.graph,), _basics(Setup(model, context)))


def _basics(setup: Setup) -> Basics:
    game, context = setup.game, setup.context
    return Basics(
        game.name, context.edition, dict(context.readings), context.pool.remarks, game.state_defaults
    )
