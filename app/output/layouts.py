"""How each kind of row looks in the default, human format."""

import textwrap

import click

from .formats import Row, cell, printable, wrap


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


def paragraph_layout(row: Row) -> str:
    opening = wrap(
        textwrap.shorten(row["draft_passage"], 300, placeholder=" …"), f"¶ {row['draft_paragraph']}  ", indent=0
    )
    lines = [_heading(row), _passage(row, "passage"), ""]
    return "\n".join([click.style(opening, fg="cyan"), "", *lines] if row["rank"] == 1 else lines)


def citing_layout(row: Row) -> str:
    treatment = row["treatment"]
    if row["in_part"]:
        treatment += " in part"
    if row["part"] not in (None, "majority"):
        treatment += f", in the {row['part']}"
    return "\n".join([_heading(row), wrap(f"{treatment}: {row['sentence']}"), ""])


def check_layout(row: Row) -> str:
    colour = {"found": "green", "not-in-index": "yellow"}.get(row["status"], "red")
    line = click.style(row["status"].ljust(18), fg=colour) + cell(row["citation"])
    return f"{line}\n{wrap(row['evidence'], indent=18)}" if row["evidence"] else line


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
    facts = " · ".join(map(cell, filter(None, [row["court"], row["date"], f"id {row['id']}"])))
    title = click.style(cell(row["cite"] or row["title"]), bold=True)
    if row.get("cited"):
        title += "  [already cited]"
    lines = [
        f"{row['rank']:>2}. {title}  ({row['score']:.2f})" if "rank" in row else title,
        click.style(wrap(facts), dim=True),
    ]
    if row["flag"]:
        lines.append(click.style(wrap(f"{row['flag'].upper()} by {row['flag_evidence']}"), fg="red"))
    if row["newer_copy"]:
        lines.append(
            click.style(wrap(f"A newer text of this judgment is indexed as {row['newer_copy']}."), fg="yellow")
        )
    elif row["copies"]:
        lines.append(click.style(wrap(f"Also indexed as {', '.join(row['copies'])}."), dim=True))
    if row["catchphrases"] and "rank" in row:
        lines.append(click.style(wrap(" — ".join(row["catchphrases"])), italic=True))
    return "\n".join(lines)


def _passage(row: Row, key: str, label: str = "") -> str:
    paragraph = f"¶ {row['numbered']}" if row["numbered"] else f"paragraph {row['paragraph']} of the text"
    place = ", ".join(filter(None, [row["part"], paragraph, row["page"] and f"page {row['page']}"]))
    return wrap(f"{row[key]} [{place}]", label, highlights=row["highlights"])
