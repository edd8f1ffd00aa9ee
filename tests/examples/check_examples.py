"""check_examples.py PROGRAM_FOLDER runs the examples of the README, the docs and the man pages.

Each page has a fresh folder with helsinki.roads, data/, docs/ and tools/. Any NAME.osm.pbf is the Helsinki sample.

    ```sh               Is run, and must succeed.
    ``` or ```json      Straight after that, is how its output ends. In it, ... stands for any text.
    ```LANGUAGE FILE    Is saved as FILE, which a later shell block of the page must name.
    ```cpp              Each paragraph must be an excerpt of a source in docs/examples.

Any other block fails, unless listed_blocks.py has it.
"""

import json
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from listed_blocks import NOT_RUN, STAND_INS
from pages import MAN_PAGES, MARKDOWN_PAGES, ROOT, Block, blocks_of
from terminal import Fault, Terminal


def comparable(output: str) -> str:
    """The pages space out JSON, and a map's version changes with any byte of it."""
    try:
        return re.sub(r'(?<="map_version": ")\w+', "", json.dumps(json.loads(output)))
    except ValueError:
        return output.strip("\n")


def check_output(shown: str, printed: str) -> None:
    pattern = ".*".join(re.escape(part) for part in re.split(r" *\.\.\.", comparable(shown)))
    if not re.fullmatch(rf"(.*\n)?{pattern}", comparable(printed), re.DOTALL):
        raise Fault(f"the page shows:\n{shown}but the output is:\n{printed[:2000]}")


def check_excerpt(code: str) -> None:
    sources = [source.read_text(encoding="utf-8").split() for source in ROOT.glob("docs/examples/*.cpp")]
    for paragraph in code.split("\n\n"):
        if not any(" ".join(paragraph.split()) in " ".join(words) for words in sources):
            raise Fault(f"no source in docs/examples has:\n{paragraph}")


def check_block(block: Block, later: list[Block], terminal: Terminal) -> None:
    stand_in = next((command for start, command in STAND_INS.items() if block.text.startswith(start)), None)
    if stand_in:
        check_output(block.shown or block.text, terminal.run(stand_in))
    elif block.language == "sh":
        for extract in re.findall(r"(?<!\S)[\w-]+\.osm\.pbf", block.text):
            shutil.copy(ROOT / "data/helsinki.osm.pbf", terminal.folder / extract)
        check_output(block.shown or "...", terminal.run(block.text))
    elif block.language == "cpp":
        check_excerpt(block.text)
    elif block.file_name:
        if not any(other.language == "sh" and block.file_name in other.text for other in later):
            raise Fault(f"no later command reads {block.file_name}")
        (terminal.folder / block.file_name).write_text(block.text, encoding="utf-8")
    else:
        raise Fault("nothing checks this block; see tests/examples/check_examples.py")


def check_page(page: Path, blocks: list[Block], terminal: Terminal) -> list[str]:
    faults = []
    blocks = [block for block in blocks if not block.text.startswith(tuple(NOT_RUN))]
    for number, block in enumerate(blocks, 1):
        try:
            check_block(block, blocks[number:], terminal)
        except Fault as fault:
            faults.append(f"{page.relative_to(ROOT)}:{block.line}: {fault}")
    return faults


def main(programs: Path) -> list[str]:
    pages = {page: blocks_of(page) for page in MARKDOWN_PAGES + MAN_PAGES}
    faults = [f"listed_blocks.py: no block starts with {start}" for start in NOT_RUN | STAND_INS
              if not any(block.text.startswith(start) for blocks in pages.values() for block in blocks)]
    with TemporaryDirectory() as work:
        first = Path(work, "first")
        first.mkdir()
        for name in "data", "docs", "tools":
            (first / name).symlink_to(ROOT / name)
        Terminal(first, programs).run("osm-prep data/helsinki.osm.pbf")
        for page, blocks in pages.items():
            with Terminal(shutil.copytree(first, Path(work, page.name), symlinks=True), programs) as terminal:
                faults += check_page(page, blocks, terminal)
    return faults


if __name__ == "__main__":
    sys.exit("\n\n".join(main(Path(sys.argv[1]).resolve())) or None)
