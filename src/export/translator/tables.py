"""The table of settings, as write-tables.c gives it."""

import json
from dataclasses import dataclass


@dataclass
class Setting:
    key: str
    kind: str
    default: float
    default_point: list[float]
    is_length: bool
    is_signed: bool
    choices: list[str]


@dataclass
class Owner:
    """A type of behavior, or a condition."""

    keyword: str
    roles: int
    settings: list[Setting]

    def laws(self) -> list[str]:
        """A type with a choice among its settings has a law for each value."""
        choices = next((each.choices for each in self.settings if each.choices), None)
        return [f"{self.keyword}_{choice}" for choice in choices] if choices else [self.keyword]


class Tables:
    def __init__(self, text: str) -> None:
        tables = json.loads(text, object_hook=lambda e: Setting(**e) if "key" in e else e)
        self.constants: dict[str, int] = tables["constants"]
        self.body: list[Setting] = tables["body"]
        self.behaviors = [Owner(**each) for each in tables["behaviors"]]
        self.conditions = [Owner(**each) for each in tables["conditions"]]
