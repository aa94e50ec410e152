"""No module of the core names a built-in tool. import-linter holds the same of imports."""

import re
from pathlib import Path

import pytest

import tool_receipts
from tests.support.events import http_api
from tests.support.planning import TOOLS

PACKAGE = Path(tool_receipts.__file__).parent
NAME = "|".join(TOOLS)
OWN_WORD = "|".join(word for tool in TOOLS.values() for word in (tool.name, tool.key_setting) if word and "_" in word)
# "weather" and "calendar" are also words of a question, so they count only where a tool's name would stand.
NAMING = {
    ".py": rf'(?i){OWN_WORD}|(?:tool|name)"?\]? ?(?:==?|!=|in) ?[({{]?"(?:{NAME})"|"(?:{NAME})" (?:not )?in \S*tool',
    ".js": rf"""{OWN_WORD}|["'](?:{NAME})["']|^ +(?:{NAME})[:(]|TOOLS\.""",
}


@pytest.mark.parametrize("suffix", NAMING)
def test_the_core_names_no_tool(suffix):
    core = [file for file in PACKAGE.rglob(f"*{suffix}") if not file.is_relative_to(PACKAGE / "builtin")]
    assert core
    assert [(file, name) for file in core for name in re.findall(NAMING[suffix], file.read_text("utf-8"), re.M)] == []


def test_the_page_gets_the_parts_of_only_the_tools_in_use(world, tmp_path):
    (config := tmp_path / "tools.toml").write_text('disable = ["weather"]')
    world.restart(config=str(config))
    script = world.router(http_api("GET", "/static/tools.js"), None)["body"]
    assert sorted(re.findall(r'^addTool\("(\w+)"', script, re.M)) == sorted(TOOLS.keys() - {"weather"})
