import re
import shlex
from pathlib import Path

import pytest

from scripts.write_reference import PAGE, reference

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_readmes_examples_run(warcamp, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    examples = re.findall(r"^(?:.*&& )?\.venv/bin/warcamp (?!run)(.*)$", README, re.MULTILINE)
    printed = [warcamp(*shlex.split(each, comments=True)) for each in examples]
    assert len(printed) > 5 and [each.err for each in printed if each.status] == []
    assert "TH9" in printed[0].out and "CopyArmy" in printed[0].out


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^.*/pytest.*$", README, re.MULTILINE)
    assert command in (ROOT / ".ci/run").read_text()


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "Run scripts/write_reference.py"


@pytest.mark.parametrize(
    "page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]), ids=lambda p: p.name
)
def test_links_between_pages_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', page.read_text("utf-8"))
    for path, anchor in links:
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
