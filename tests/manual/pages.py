"""The manual's pages, and the code blocks in them."""

import re

from tests.conftest import ROOT

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.S | re.M)


def read(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, language):
    return [text for found, text in BLOCK.findall(read(page)) if found == language]
