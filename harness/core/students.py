"""A person to whom an entry is credited."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Student:
    id: str
    name: str
