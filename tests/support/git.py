"""Throwaway repositories."""

import shutil
import subprocess

import pytest

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def git(*words, folder="."):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    command = ["git", "-C", folder, *identity, *words]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def commit_all(folder="."):
    """Begin a repository if there is none. Return the commit."""
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Snapshot"]):
        git(*step, folder=folder)
    return git("rev-parse", "HEAD", folder=folder)
