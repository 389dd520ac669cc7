"""`--save`: keeps an answer or a resolution as a ruling, which `check` then holds the cards to."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import IllegalMoveError, InputError, Place
from ..files.documents import usable_path
from ..files.entries import open_file, read_ruling
from ..files.names import folded
from ..files.outputs import Output
from ..files.problems import warn
from ..files.records import Ruling, Source, StateFile
from ..files.settings import refuse_settings_name
from ..files.wordings import as_data
from ..game.base import Context, Game, Request
from ..question.compile import split_given
from ..results import Answer, ResolveResult
from ..values import by_value
from .steps import Step
from .workspace import PathLike, Workspace

if TYPE_CHECKING:
    from ..files.editing import Draft

_MOST_ENDS = 50
_LONGEST_NAME = 120
"""Of one that is made up from the question."""


@by_value
class Saving:
    path: Path
    name: str | None = None
    note: str | None = None
    source: str | None = None

    @classmethod
    def of(
        cls, save: PathLike | None, name: str | None, note: str | None, source: str | None
    ) -> Saving | None:
        """Whatever is wrong with the options is told before the work is done."""
        given = [
            option for option, words in (("--name", name), ("--note", note), ("--source", source)) if words
        ]
        if save is None:
            if given:
                raise InputError("it is for a ruling that is saved", given[0], "Give --save FILE too.")
            return None
        path = usable_path(save)
        refuse_settings_name(path, "--save")
        if path.suffix.lower() not in (".toml", ".json"):
            raise InputError("rulings are kept in a .toml or .json file", Place(str(path)))
        return cls(path, *((words or "").strip() or None for words in (name, note, source)))

    @property
    def output(self) -> Output:
        return Output("--save", self.path, adds=True)

    def answers(
        self, workspace: Workspace, game: Game, step: Step, answers: Sequence[Answer], expect: str | None
    ) -> list[str]:
        """One ruling for each edition. Gives what to tell the user."""
        definite = [answer for answer in answers if answer.answer != "unknown"]
        if expect is not None and any(answer.answer != expect for answer in answers):
            warn(f"the answer is not the one expected, so nothing is saved to {self.path}")
            return []
        if len(definite) < len(answers):
            warn(f"an unknown answer is no ruling, and is not saved to {self.path}")
        groups = [list(group) for _, group in groupby(definite, lambda answer: answer.basics.rules)]
        entries = []
        for group in groups:
            basics = group[0].basics
            request = step.request(
                game, workspace.context(game, rules=basics.rules, readings=basics.readings)
            )
            entry = self._entry(step, request, group[0].title, expect=list(map(_as_expected, group)))
            entry["name"] += f" (rules {basics.rules})" * (len(groups) > 1)
            entries.append((entry, request.context))
        return self._keep(game, entries)

    def resolution(
        self, game: Game, step: Step, request: Request, resolve: Callable[[], ResolveResult]
    ) -> ResolveResult:
        """A move that is refused is a ruling too."""
        from ..analysis.decisions.outcomes import expectation_of
        from ..analysis.expectations import check_ruling

        request = replace(request, state=request.state or StateFile({}))
        try:
            result = resolve()
        except IllegalMoveError as error:
            entry = self._entry(step, request, f'"{error.text}" is refused', refused=error.move)
            ruling = error.move and read_ruling(entry, Source("--save"), game.name)
            # The run that was chosen may be refused where another is not.
            if ruling and check_ruling(game, ruling, request.context)[0].status == "held":
                warn(" ".join(self._keep(game, [(entry, request.context)])))
            else:
                warn(f"nothing is saved to {self.path}")
            raise
        if len(result.runs) > _MOST_ENDS:
            raise InputError(
                f"a ruling holds at most {_MOST_ENDS} ends", "--save", "Save one run, without --all."
            )
        expect = [
            run.status == "done" and expectation_of(game, request, result.start, run) for run in result.runs
        ]
        if not all(expect):
            warn(f"an end that is unknown is no ruling, and is not saved to {self.path}")
            return result
        entry = self._entry(step, request, "", expect=list(dict.fromkeys(expect)))
        notes = (*result.basics.notes, *self._keep(game, [(entry, request.context)]))
        return replace(result, basics=replace(result.basics, notes=notes))

    def _entry(self, step: Step, request: Request, title: str, **claim: Any) -> dict[str, Any]:
        card = request.card if step.card else None
        usual = ": ".join(filter(None, [card.name if card else "", title or claim["expect"][0]]))
        entry = {
            "name": self.name or (usual if len(usual) <= _LONGEST_NAME else f"{usual[:_LONGEST_NAME]}..."),
            "date": datetime.date.today().isoformat(),
            "source": self.source,
            "note": self.note,
            "card": card and (card.code or card.name),
            "text": step.text,
            "type": step.type,
            "ability": step.ability,
            "moves": list(step.moves),
            "with": list(step.in_force),
            "rules": request.context.edition,
            "readings": dict(request.context.readings),
            "skip_unread": step.skip_unread,
        }
        state = {"state": dict(request.state.data)} if request.state else {}
        return {**{key: value for key, value in entry.items() if value}, **state, **claim}

    def _keep(self, game: Game, entries: Sequence[tuple[dict[str, Any], Context]]) -> list[str]:
        from ..analysis.decisions.rulings import records_for
        from ..files.editing import editing

        if not entries:
            return []
        fresh = []
        for entry, context in entries:
            ruling = read_ruling(entry, Source("--save"), game.name)
            records = {label: as_data(one) for label, one in records_for(game, ruling, context).items()}
            fresh.append((entry | ({"wording": records} if records else {}), ruling, context))
        with editing(self.path, {"game": game.name}) as draft:
            held = _rulings_in(draft, game)
            names = [self._place(draft, held, game, *one) for one in fresh]
        return [f'Saved to {self.path} as "{name}".' for name in names]

    def _place(
        self,
        draft: Draft,
        held: list[Ruling],
        game: Game,
        entry: dict[str, Any],
        ruling: Ruling,
        context: Context,
    ) -> str:
        """Saving a ruling again renews its record. No other is ever changed."""
        for index, other in enumerate(held):
            if (self.name is None or other.name == ruling.name) and _repeats(game, ruling, other, context):
                renewed = ("source", "note", "rules", "readings", "wording")
                draft.update("ruling", index, {key: entry[key] for key in renewed if key in entry})
                return other.name
        taken = {folded(other.name): other for other in held}
        if self.name and (rival := taken.get(folded(ruling.name))):
            remedy = "Give this one another --name. If it replaces that one, add superseded_by there."
            raise InputError(
                f'another ruling is called "{rival.name}"', rival.source.place(("name",)), remedy
            )
        names = (ruling.name + f" ({number})" * (number > 1) for number in count(1))
        name = next(name for name in names if folded(name) not in taken)
        draft.append("ruling", {**entry, "name": name})
        return name


def _rulings_in(draft: Draft, game: Game) -> list[Ruling]:
    file = open_file(draft.data, draft.source)
    if file.text("game", game.name).strip().casefold() != game.name:
        file.fail("game", f"is not {game.name}", "Save the ruling to another file.")
    held = file.data["ruling"] if "ruling" in file else []
    if not isinstance(held, list):
        file.fail("ruling", "must be a list of entries")
    return [
        read_ruling(one, file.source.within(("ruling", index)), game.name) for index, one in enumerate(held)
    ]


def _repeats(game: Game, ruling: Ruling, other: Ruling, context: Context) -> bool:
    """One that names no edition or readings is under the usual ones, which are what it was saved under."""
    from ..analysis.decisions.rulings import own_card, standing
    from ..game.registry import readings_in_force

    step = replace(other, name=ruling.name, card=ruling.card, rules=ruling.rules, readings=ruling.readings)
    if other.superseded_by or step != ruling or (other.card is None) != (ruling.card is None):
        return False
    rules = readings_in_force(game, other.rules, other.readings, other.source.place())
    if rules != (ruling.rules, ruling.readings) or own_card(other, context) != own_card(ruling, context):
        return False
    today = standing(game, other, context)
    return not today.adrift and today.ruling == other


def _as_expected(answer: Answer) -> str:
    """A ruling's questions are all answered yes, so one that was answered no is turned round."""
    if answer.answer == "yes":
        return answer.question
    mode = next(mode for mode in ("can", "never", "always") if answer.question.lower().startswith(mode))
    claim, given = split_given(answer.question.removesuffix("?")[len(mode) :])
    opposite = {"can": "never {}", "never": "can {}", "always": "can not ({})"}[mode].format(claim.strip())
    return opposite if given is None else f"{opposite} given {given.strip()}"
