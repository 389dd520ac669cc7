"""surface.txt lists the public names, parameters, fields and options. Lines are added to it, never removed."""

import dataclasses
import inspect
from pathlib import Path

import click

import verifier
from verifier.cli import main

PROMISED = (Path(__file__).parent / "surface.txt").read_text().splitlines()


def surface():
    for name in verifier.__all__:
        value = getattr(verifier, name)
        if dataclasses.is_dataclass(value):
            yield f"class {name}", [field.name for field in dataclasses.fields(value)]
        elif inspect.isclass(value):
            yield f"class {name}", [base.__name__ for base in value.__bases__]
        else:
            parameters = inspect.signature(value).parameters.values()
            yield f"def {name}", [str(one.replace(annotation=one.empty)) for one in parameters]
    for name, command in main.commands.items():
        choices = [
            f"{p.name}={c}"
            for p in command.params
            if isinstance(p.type, click.Choice)
            for c in p.type.choices
        ]
        yield (
            f"verifier {name}",
            [*(flag for p in command.params for flag in p.opts if flag[0] == "-"), *choices],
        )


def test_nothing_that_was_public_is_gone():
    offered = dict(surface())
    promised = (line.partition(": ") for line in PROMISED)
    gone = [
        (owner, part)
        for owner, _, parts in promised
        for part in parts.split()
        if part not in offered.get(owner, ())
    ]
    assert gone == []


def test_everything_public_is_listed():
    assert [name for name, _ in surface() if not any(line.startswith(f"{name}: ") for line in PROMISED)] == []


def test_each_command_is_a_function():
    assert {name for name in main.commands if not inspect.isfunction(getattr(verifier, name, None))} == {
        "completion"
    }
