"""A person to whom an entry is credited."""

from dataclasses import dataclass, field

from bj_bench.engine.text import listed


@dataclass(frozen=True)
class Student:
    id: str
    name: str


@dataclass(frozen=True, kw_only=True)
class Credited:
    """The result of an entry, which may be one student's or a group's."""

    student_id: str = ""  # an entry from a class's export has a student's id and name
    student_name: str = ""
    members: list[Student] = field(default_factory=list)  # a group's entry has these in their place

    @property
    def students(self) -> list[Student]:
        """Everyone to whom it is credited: a group's members, one student, or nobody."""
        if self.student_id or self.student_name:
            return [Student(self.student_id, self.student_name)]
        return self.members

    def real_names(self, shown: str, *, ids: bool = False) -> str:
        """Tell the organiser who stands behind the name that is shown, without repeating it."""
        said = {shown, *shown.removesuffix(")").rsplit(" (", 1)}  # a namesake is "Ana (12)"
        if self.members and not ids and shown == listed(each.name for each in self.members):
            return ""
        facts = ([each.name, each.id] if ids else [each.name] for each in self.students)
        people = [" ".join(fact for fact in each if fact and fact not in said) for each in facts]
        return ("; " if "," in "".join(people) else ", ").join(filter(None, people))
