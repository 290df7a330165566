"""Scripted sittings at the betting table."""

import io
import signal
import string
import subprocess

import pytest

from bj_bench.engine import InputError
from bj_bench.harness import play_table
from bj_bench.harness.interactive.dialogue import WrongAnswerError, amount
from bj_bench.harness.interactive.words import LANGUAGES
from support.runs import COMMAND, bj_bench, needs_posix

MENU = "1-Apostar\n2-Jugar una Mano\n3-Salir\n"


@pytest.fixture
def sit(write):
    def sit(answers, cards=None, **options):
        stdin, stdout = io.StringIO(answers.replace("|", "\n")), io.StringIO()
        play_table(deck=cards and write("deck.txt", cards), stdin=stdin, stdout=stdout, **options)
        return stdout.getvalue()

    return sit


def test_a_whole_hand_is_shown(sit):
    assert sit("Ana|100|2|10|s|3", "K 6 9 Q 7 K") == (
        "Nombre del jugador: Ana\nPozo inicial (0 a 100000): 100\n"
        f"\nAna, su pozo es de $100.\n{MENU}Opción: 2\n"
        """\
Apuesta (múltiplo de 5, hasta 100): 10
          ┌──┐┌──┐
Jugador   │ K││ 6│ = 16
          └──┘└──┘
          ┌──┐
Croupier  │ 9│ = 9
          └──┘
¿Otra carta? (s/n): s

Resultado de la mano 1
Pozo anterior: $100
Apuesta: $10
          ┌──┐┌──┐┌──┐
Jugador   │ K││ 6││ Q│ = 26
          └──┘└──┘└──┘
          ┌──┐┌──┐┌──┐
Croupier  │ 9││ 7││ K│ = 26
          └──┘└──┘└──┘
Gana el croupier: ambos se pasaron de 21, pero Ana primero.
Pozo nuevo: $90
"""
        f"\nAna, su pozo es de $90.\n{MENU}Opción: 3\n"
        """
Resumen de Ana
Manos ganadas: 0.0% (0 de 1)
Racha más larga del croupier: 1
Manos con un blackjack natural: 0
Pozo más alto: $100
Pozo promedio antes de una mano: $100.00
Mayor pérdida: $10
Pozo final: $90
"""
    )


def test_the_summary(sit):
    # Lost, lost, two naturals, lost to a natural, won with one.
    cards = "K 7 9 9  K 7 9 9  A K A K  K Q A K  A K 9 9"
    shown = sit("Al|100|2|10|n|2|30|n|1|500|2|5|2|20|n|2|50|3", cards, lang="en")
    assert shown.splitlines()[-7:] == [
        "Hands won: 20.0% (1 of 5)",
        "Croupier's longest winning streak: 2",
        "Hands with a natural: 3",
        "Highest pot: $590",
        "Mean pot before a hand: $370.00",
        "Largest loss: $30",
        "Final pot: $590",
    ]


def test_each_wrong_answer_gets_its_reason_and_the_question_again(sit):
    script = "|Al|-1|100001|lots|3|2|4|1|0|-5|$1.000|2|0|7|1005|1.000|maybe| SÍ |No|quit"
    lines = sit(script, "2 3 K 4 K", lang="en").splitlines()
    assert [line for line in lines if line.endswith(".") and ", your pot" not in line] == [
        "The name cannot be empty.",
        *["The opening pot must be from $0 to $100000."] * 2,
        "That is not a whole amount. Write, for example, 1000 or $1,000.",
        "You cannot play: that takes at least $5, and the pot is $3.",
        "There is no such option. Choose 1, 2 or 3.",
        *["The amount must be more than zero."] * 3,
        "The bet must be a multiple of 5.",
        "The bet cannot be more than the pot, which is $1003.",
        "Answer y or n.",
        "The croupier wins: 20 is nearer to 21 than 9.",
    ]
    assert lines[-1] == "Final pot: $3"


def test_amounts():
    for text in ("1000", "$1.000", "1,000", " $ 1 000 ", "1.000,00", "1,000.00", "1000.0", "+1000"):
        assert amount(text) == 1000
    for text in ("", "1.5", "10,50", "1e3", "1_000", "1.000,000", "²", "9" * 40):
        with pytest.raises(WrongAnswerError):
            amount(text)


def test_only_the_opening_pot_is_capped_unless_asked(sit):
    assert sit("A|100000|1|900000|3").endswith("Pozo final: $1000000\n")
    capped = sit("A|600|400|1|101|100|1|3", max_pot=500)
    assert "puede sumar hasta $100." in capped and "ya llegó al máximo" in capped
    assert capped.endswith("Pozo final: $500\n")


@pytest.mark.parametrize(
    ("script", "pot"), [("", 0), ("A", 0), ("A|50|1", 50), ("A|50|2", 50), ("A|50|2|10", 40)]
)
def test_the_end_of_input_leaves_by_way_of_the_summary(sit, script, pot):
    assert sit(script, "K 6 9 9 5").endswith(f"Pozo final: ${pot}\n")


@needs_posix
def test_so_does_ctrl_c():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "table"], **pipes) as table:
        table.stdin.write(b"\xef\xbb\xbfJos\xe9\x1b\r\n35\r\n")
        table.stdin.flush()
        heading = next(line for line in table.stdout if b"su pozo" in line)
        table.send_signal(signal.SIGINT)
        assert (table.wait(30), table.stderr.read()) == (0, b"")
        assert table.stdout.read().endswith(b"Pozo final: $35\n")
    assert heading.decode() == "Jos\ufffd\\x1b, su pozo es de $35.\n"


def test_a_seed_repeats_a_sitting_and_each_hand_has_a_fresh_pack(sit):
    script = "A|1000" + "|2|5|n" * 30
    assert sit(script, seed=1) == sit(script, seed="1") != sit(script, seed=2)
    assert "descartes" not in sit(script, seed=1)


def test_a_file_that_runs_out_is_reshuffled_the_same_way_each_time(sit):
    script, cards = "A|1000" + "|2|5|n" * 6, "K 7 9 9 8 8 Q J 10"
    assert sit(script, cards) == sit(script, cards)
    assert sit(script, cards).count("se mezclaron los descartes") >= 2
    with pytest.raises(InputError, match=r"deck.txt: the table needs 4 to 10,000 cards, not 3"):
        sit(script, "K K K")


def test_the_hint_is_exact(write):
    # A 5 and a 6 are left. Hitting makes 21 against 17, or busts. Standing on 16 meets a soft 17
    # at once, or a soft 16 that the last card turns into a hard 12.
    arguments = "table", "--lang", "en", "--hint", "--deck", write("deck.txt", "K 6 A 6 5")
    shown = bj_bench(*arguments, input="A\n10\n2\n5\n").stdout
    assert "hit +0.0000, stand +0.0000.\nChance of a bust if you hit: 50.0%" in shown


def test_both_languages_have_the_same_blanks():
    def blanks(words):
        parse = string.Formatter().parse
        return {key: {part[1] for part in parse(text)} - {None} for key, text in words.items()}

    assert blanks(LANGUAGES["es"]) == blanks(LANGUAGES["en"])
