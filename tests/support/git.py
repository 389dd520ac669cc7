"""Scratch repositories, untouched by the settings of whoever runs the tests."""

import os
import subprocess

_SETTINGS = ("user.name=Test", "user.email=test@example.invalid", "protocol.file.allow=always")


def git(*arguments, cwd=None):
    command = ["git", *(part for setting in _SETTINGS for part in ("-c", setting)), *map(str, arguments)]
    environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def commit(cwd=None):
    """All that is in the folder, which becomes a repository if it is none."""
    git("init", "--initial-branch=main", cwd=cwd)
    git("add", "--all", cwd=cwd)
    git("commit", "--allow-empty", "--message=Edit the set", cwd=cwd)
