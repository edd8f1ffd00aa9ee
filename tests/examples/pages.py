"""Finds the pages of the manual, and the examples in them."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MARKDOWN_PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MAN_PAGES = sorted(ROOT.glob("docs/man/*.1"))

MARKDOWN_BLOCK = re.compile(
    r"^(?P<margin> *)```(?P<info>[^\n]*)\n(?P<fenced>.*?)^(?P=margin)```$|(?<=\n\n)(?P<indented>(?: {4}[^\n]*\n)+)",
    re.MULTILINE | re.DOTALL)
MAN_EXAMPLES = re.compile(r"^\.SH EXAMPLES\n(.*?)^\.SH", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    line: int
    language: str
    text: str
    file_name: str = ""
    # What the page shows as the output of a shell block.
    shown: str | None = None


def markdown_blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    end = 0
    for found in MARKDOWN_BLOCK.finditer(text):
        language, _, file_name = (found["info"] or "").partition(" ")
        body = textwrap.dedent(found["indented"] or found["fenced"])
        follows_commands = blocks and blocks[-1].language == "sh" and not text[end:found.start()].strip()
        if follows_commands and language in ("", "json") and not file_name:
            blocks[-1].shown = body
        else:
            blocks.append(Block(text.count("\n", 0, found.start()) + 1, language, body, file_name))
        end = found.end()
    return blocks


def man_blocks(text: str) -> list[Block]:
    return [Block(text.count("\n", 0, found.start()) + 1, "sh", re.sub(r"(?m)^\..*\n|\\(?=-)", "", found[1]))
            for found in MAN_EXAMPLES.finditer(text)]


def blocks_of(page: Path) -> list[Block]:
    read = markdown_blocks if page.suffix == ".md" else man_blocks
    return read(page.read_text(encoding="utf-8"))
