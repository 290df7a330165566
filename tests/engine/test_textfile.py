"""Text reads the same in every Unicode encoding."""

import pytest

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# Short and unlike prose, which is where a statistical guess at the encoding goes wrong.
TEXTS = ["A;K;", "# Ольга\n8;A;5;\n", "# Żaneta 👩\u200d💻\n", "\x1b[32mPlayer\x1b[0m: 8, 5 : 13\n"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_and_line_ending(write, encoding):
    for text in TEXTS:
        for ending in ("\n", "\r\n", "\r"):
            file = write("file.txt", text.replace("\n", ending).encode(encoding))
            assert read_text(file, max_mb=1) == text


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_byte_that_is_not_utf_8_is_placed_or_replaced(write, mark):
    file = write("file.txt", mark + b"one\ntwo\n\xf1")
    assert read_text(file, max_mb=1, errors="replace") == "one\ntwo\n\ufffd"
    with pytest.raises(InputError, match="line 3: not UTF-8 text"):
        read_text(file, max_mb=1)
