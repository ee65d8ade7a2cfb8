"""The package, its layers and its docs stay in step with the code."""

import doctest
import importlib
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import pytest

from noteup.app import main

ROOT = Path(__file__).parent.parent
LAYERS = ["analyzers", "indexer", "search", "app"]
SOURCES = [path.relative_to(ROOT) for layer in LAYERS for path in sorted((ROOT / layer).rglob("*.py"))]


def module_name(path):
    return ".".join(["noteup", *path.with_suffix("").parts]).removesuffix(".__init__")


def test_every_package_is_listed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert sorted(listed) == sorted({module_name(path.parent / "__init__") for path in SOURCES})


@pytest.mark.parametrize("path", [path for path in SOURCES if ">>>" in (ROOT / path).read_text("utf-8")], ids=str)
def test_docstring_examples(path):
    assert doctest.testmod(importlib.import_module(module_name(path))).failed == 0


def commands(group=main, prefix=""):
    for name, command in group.commands.items():
        yield from commands(command, f"{name} ") if isinstance(command, click.Group) else [(prefix + name, command)]


def test_every_command_and_option_is_documented():
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    for name, command in commands():
        assert f"`{name}" in page and f"noteup {name}" in command.help
        for option in command.params:
            assert not isinstance(option, click.Option) or f"`{option.opts[0]}" in page, option


@pytest.mark.parametrize("page", ["python.md", "whoosh-plugin.md"])
def test_the_examples_in_the_docs_run(page, tmp_path, monkeypatch):
    (tmp_path / "judgments").symlink_to(ROOT / "app/sample/cases")
    (tmp_path / "brief.txt").symlink_to(ROOT / "app/sample/draft.txt")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {"__name__": "__main__"})


def test_a_plain_search_loads_nothing_heavy(sample_index):
    command = [sys.executable, "-X", "importtime", "-m", "noteup.app", "search", sample_index, "rent notice"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "numpy" in imported
    assert not re.findall(r"\| +(?:whoosh|scipy|simplemma|bs4|lxml|rich|gensim|nltk|fastapi)\b", imported)


def test_adding_a_case_does_not_import_the_training_libraries(sample_index, tmp_path):
    index = shutil.copytree(sample_index, tmp_path / "index")
    command = [sys.executable, "-X", "importtime", "-m", "noteup.app", "index", index, ROOT / "app/sample/draft.txt"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "1 added" in imported and not re.findall(r"\| +(?:gensim|nltk)\b", imported)
