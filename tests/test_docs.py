import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support import made_up
from support.commands import run

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_readmes_examples_run(tmp_path, replay):
    (tmp_path / "export.ris").write_text(made_up.exports()["ris"], encoding="utf-8")
    commands = re.findall(r"(?:^\$ |\.venv/bin/)bottomline (.*)", README, re.M)
    assert len(commands) == 7
    for arguments in (shlex.split(command, comments=True) for command in commands):
        if arguments != ["serve"]:  # the tests of the page start it
            assert run(*arguments, cwd=tmp_path).returncode == 0, arguments
    code = re.search(r"```python\n(.*?)```", README, re.S)[1]
    assert "yes B one randomised trial" in subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", code], cwd=tmp_path, encoding="utf-8"
    )


def test_the_command_reference_is_current():
    assert (ROOT / "docs/cli.md").read_text(encoding="utf-8") == runpy.run_path(str(ROOT / "docs/generate_cli.py"))[
        "page"
    ]()


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in path.read_text(encoding="utf-8").lower(), anchor
