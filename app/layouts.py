"""How each kind of row looks in the default, human format."""

import textwrap

import click

from .output import Row, cell, printable, wrap


def hit_layout(row: Row) -> str:
    return "\n".join([*_group_heading(row, "query"), _heading(row), _passage(row, "snippet"), ""])


def precedent_layout(row: Row) -> str:
    lines = [
        *_group_heading(row, "draft"),
        _heading(row),
        wrap(textwrap.shorten(row["draft_passage"], 600, placeholder=" …"), "Draft: "),
        _passage(row, "passage", "Case:  "),
        wrap(row["why"], "Why:   "),
    ]
    return "\n".join([*lines, ""])


def facts_layout(row: Row) -> str:
    """A value to a line, and any text below them."""
    facts = {key: cell(value) for key, value in row.items() if key not in ("text", "name") and cell(value)}
    width = max(map(len, facts)) + 2
    lines = [wrap(value, f"{key}:".ljust(width), indent=0) for key, value in facts.items()]
    return "\n".join([*lines, "", printable(row["text"])] if "text" in row else lines)


def _group_heading(row: Row, key: str) -> list[str]:
    return (
        [click.style(f"{key.title()}: {cell(row[key])}", underline=True) + "\n"]
        if key in row and row["rank"] == 1
        else []
    )


def _heading(row: Row) -> str:
    citation = next((citation for citation in row["citations"][:1] if citation != row["title"]), "")
    facts = " · ".join(map(cell, filter(None, [citation, row["court"], row["date"], f"id {row['id']}"])))
    title = click.style(cell(row["title"]), bold=True)
    lines = [f"{row['rank']:>2}. {title}  ({row['score']:.2f})", click.style(wrap(facts), dim=True)]
    if row["catchphrases"]:
        lines.append(click.style(wrap(" — ".join(row["catchphrases"])), italic=True))
    return "\n".join(lines)


def _passage(row: Row, key: str, label: str = "") -> str:
    paragraph = f"¶ {row['numbered']}" if row["numbered"] else f"paragraph {row['paragraph']} of the text"
    place = ", ".join(filter(None, [row["part"], paragraph, row["page"] and f"page {row['page']}"]))
    return wrap(f"{row[key]} [{place}]", label, highlights=row["highlights"])
