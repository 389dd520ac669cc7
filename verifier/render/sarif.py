"""SARIF 2.1.0, with the optional parts that GitHub's code scanning requires."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..results import CheckResult, DiffResult, ExplainResult
from .problems import Problem, pages, problems, summary

RESULTS = (CheckResult, DiffResult)

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LONGEST_DESCRIPTION = 1024


def render(result: CheckResult | DiffResult) -> str:
    rules = pages(result)
    seen = Counter[tuple[str | None, ...]]()
    results = []
    for problem in problems(result):
        identity = (problem.rule, problem.file, problem.subject, problem.key)
        seen[identity] += 1
        digest = hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:32]
        results.append(_result(problem, list(rules).index(problem.rule), f"{digest}:{seen[identity]}"))
    driver = {
        "name": "rules-verifier",
        "version": version("rules-verifier"),
        "rules": [_rule(page) for page in rules.values()],
    }
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": results,
        "properties": {"summary": summary(result), "undecided": list(result.undecided)},
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(page: ExplainResult) -> dict[str, Any]:
    first_paragraph = " ".join(page.text.strip().partition("\n\n")[0].split())
    return {
        "id": page.name,
        "shortDescription": {"text": page.title},
        "fullDescription": {"text": (first_paragraph or page.title)[:_LONGEST_DESCRIPTION]},
        "help": {"text": page.text or page.title},
    }


def _result(problem: Problem, rule_index: int, fingerprint: str) -> dict[str, Any]:
    return {
        "ruleId": problem.rule,
        "ruleIndex": rule_index,
        "level": problem.level,
        "message": {"text": _literal(problem.message)},
        "locations": [_location(problem)],
        # GitHub reads only the first.
        "partialFingerprints": {"primaryLocationLineHash": fingerprint, "subject/v1": fingerprint},
    }


def _location(problem: Problem) -> dict[str, Any]:
    if problem.file is None:
        return {"logicalLocations": [{"name": problem.subject or problem.rule}]}
    path = Path(problem.file)
    uri = path.as_uri() if path.is_absolute() else quote(problem.file, errors="replace")
    region = {"startLine": problem.line or 1, "startColumn": problem.column or 1}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _literal(text: str) -> str:
    """Even a plain message has placeholders in braces, and links as `[text](target)`."""
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return text.replace("{", "{{").replace("}", "}}")
