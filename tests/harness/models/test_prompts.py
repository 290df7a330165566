import json
from pathlib import Path

import pytest

from bj_bench import harness
from bj_bench.engine import RANKS
from support.endpoint import cautious, error
from support.runs import needs_posix, player, tournament

pytestmark = pytest.mark.usefixtures("without_reports")

HANDS = {"preset": "casino", "rounds": 1}


def prompts(endpoint, cards, rules, **keys):
    """Play a deck that begins with these cards, and return what the model was sent."""
    Path("deck.txt").write_text(";".join(cards))
    endpoint.requests.clear()
    tournament([endpoint.player(**keys)], decks={"files": "deck.txt"}, rules=rules)
    return [each.prompt for each in endpoint.requests]


@pytest.mark.parametrize("rules", ["workshop", "casino"])
def test_a_prompt_holds_no_unseen_card(endpoint, rules):
    shown = ["10", "9", "8", "K", "5", "6", "J"]  # a round, and the next up to its hole card
    first, second = (
        prompts(endpoint, shown + rest, rules, prompt="counting")[:2]
        for rest in ([*RANKS], [*reversed(RANKS)])
    )
    assert first == second
    assert "- you 10 8; dealer 9 K" in first[1] and "5, J (hard 15)" in first[1]


def test_the_counting_prompt_shows_the_other_hands_of_a_split(endpoint):
    endpoint.model = lambda each: "split" if each.number == 1 else "stand"
    top, pack = ["8", "6", "8", "K", "3", "2"], [*RANKS] * 4
    for card in top:
        pack.remove(card)
    sent = prompts(endpoint, top + pack, HANDS, prompt="counting")
    assert "your other hands in this round: 3 8." in sent[2]


@pytest.mark.parametrize(
    ("rules", "phrases"),
    [
        ({"soft_17": "hit"}, ["hits on a soft 17", "dealer wins ties", "as many rounds"]),
        ({"preset": "betting", "max_bet": 20}, ["up to 20", "naturals too", "as much money"]),
        (HANDS, ["pays 3:2", "any two cards", "this one round", "hit, stand or double."]),
        (
            {"preset": "casino", "natural_pays": "6:5", "surrender": True, "peek": False},
            ["pays 6:5", "may surrender", "no second card", "75%", "double or surrender."],
        ),
    ],
)
def test_the_default_prompt_states_the_rules_in_force(endpoint, rules, phrases):
    sent = prompts(endpoint, ["10", "9", "8", "K", "5"], rules)[0]
    assert [phrase for phrase in phrases if phrase not in sent] == []


@needs_posix
@pytest.mark.long
def test_in_a_contest_of_prompts_a_broken_one_loses_alone(endpoint, write):
    good = '{% extends "default" %}{% block advice %}Stand on {{ view.up_value }}!{% endblock %}'
    broken = {
        "syntax": ("\n{% if %}", "line 2: TemplateSyntaxError"),
        "typo": ("{{ view.totl }}", "line 1: UndefinedError"),
        "private": ("{{ view._columns }}", "SecurityError"),
        "globals": ("{{ cycler.__init__.__globals__.os.environ }}", "SecurityError"),
        "file": ('{% include "config.yaml" %}', "TemplateNotFound"),
        "long": ("{% for _ in range(99999) %}words{% endfor %}", "longer than 50,000"),
        "empty": ("", "is empty"),
        "rejected": ("too much", "rejected its prompt: 'over the context length'"),
    }
    for name, (template, _) in (broken | {"good": (good, "")}).items():
        write(f"prompts/{name}.j2", template)
    Path("prompts/link.j2").symlink_to(write("secret.txt", "a secret").resolve())
    too_much = error(400, "over the context length")
    endpoint.model = lambda each: too_much if each.prompt == "too much" else cautious(each)
    results = tournament([endpoint.player(prompt="prompts/*.j2")], 1)
    for name, (_, cause) in (broken | {"link": ("", "not a plain file")}).items():
        assert cause in player(results, f"mock {name}").fault_reports[0].message
    assert not player(results, "mock good").faults
    assert all("Stand on" in e.prompt or e.prompt == "too much" for e in endpoint.requests)
    assert "Stand on" not in json.dumps(
        [e.read_text() for e in harness.publish(results.folder, "s")]
    )


@pytest.mark.long
@pytest.mark.parametrize(
    ("template", "kind"),
    [
        ("{% for _ in range(9999) %}{% for _ in range(99999) %}{% endfor %}{% endfor %}", "time"),
        ("{{ 9 ** (9 ** 8) > 0 }}", "start"),  # which Jinja works out as it compiles
        ("{% set s = view.up_card * 10**8 %}{{ [s ~ 1, s ~ 2, s ~ 3] | unique | max }}", "memory"),
    ],
)
def test_an_endless_template_is_ended(endpoint, write, template, kind):
    write("prompts/bad.j2", template)
    write("prompts/good.j2", '{% include "default" %}')
    limits = {"faults": 1, "deck_seconds": 5 if kind == "memory" else 0.3, "memory_mb": 64}
    results = tournament([endpoint.player(prompt="prompts/*", concurrency=1)], 3, limits=limits)
    assert [each.kind for each in player(results, "mock bad").fault_reports] == [kind]
    assert not player(results, "mock good").faults
