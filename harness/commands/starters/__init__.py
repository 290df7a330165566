"""The files that `bj-bench new` copies."""
