"""The manual's pages, the code blocks in them, and a shell to run those in."""

import os
import re
import subprocess
import sysconfig

from tests.conftest import ROOT

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.S | re.M)
KEY = "the-key-of-the-manual"


def read(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, language):
    return [text for found, text in BLOCK.findall(read(page)) if found == language]


def bash(script):
    environment = os.environ | {
        "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
        "PYTHONUNBUFFERED": "1",
        "COLUMNS": "160",
        "TITOLARIO_API_KEY": KEY,
    }
    return subprocess.run(
        ["bash", "-ec", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=environment
    )
