"""Checks that each relative link of the manual leads to a file and a heading, and that the README lists every page."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from pages import MARKDOWN_BLOCK, MARKDOWN_PAGES, ROOT


def prose_of(page: Path) -> str:
    return MARKDOWN_BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def faults() -> Iterator[str]:
    readme, *docs = MARKDOWN_PAGES
    for page in MARKDOWN_PAGES:
        for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose_of(page)):
            target = page.parent / path if path else page
            if not target.exists():
                yield f"{page.relative_to(ROOT)}: there is no {path}"
            elif anchor and anchor not in anchors_of(target):
                yield f"{page.relative_to(ROOT)}: {target.name} has no heading #{anchor}"
    for page in docs:
        if f"(docs/{page.name})" not in prose_of(readme):
            yield f"README.md does not list {page.name}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
