import pytest

from noteup.analyzers import Part, Tokens
from noteup.analyzers.structure.parts import find_parts

BODY = "The rent was due. It was not paid. Notice was given. The tenant stayed."


def parts_of(*paragraphs):
    """The part in which each paragraph ends."""
    tokens = Tokens("\n\n".join(paragraphs))
    return [Part(part).label for part in find_parts(tokens)[tokens.sentences[tokens.paragraph_bounds[1:] - 1]]]


def test_a_whole_report():
    assert parts_of(
        "Lane v. Marsh",
        "A landlord who knows of a defect and does nothing about it is liable to the tenant.",
        "Mr. Quill for the appellant.",
        "MR. JUSTICE HOLMES delivered the opinion of the Court.",
        BODY,
        "MR. JUSTICE STONE, concurring.",
        "MR. JUSTICE BRANDEIS, dissenting.",
        "NOTES",
        BODY,
    ) == ["caption", "headnote", "counsel", "majority", "majority", "concurrence", "dissent", "notes", "notes"]


@pytest.mark.parametrize(
    "heading",
    [
        "Beg, J. (Dissenting) I differ.",
        "LIPEZ, Circuit Judge, concurring in part and dissenting in part.",
        "Justice Scalia, with whom Justice Thomas joins, dissenting.",
        "LORD KERR: (dissenting)",
    ],
)
def test_dissents(heading):
    assert parts_of("PER CURIAM.", BODY, heading, BODY)[-1] == "dissent"


@pytest.mark.parametrize(
    "paragraph",
    [
        "Justice Holmes, dissenting in that case, thought otherwise.",
        "MR. JUSTICE STONE concurs in this opinion.",
        "The dissenting opinion below relied on the lease.",
    ],
)
def test_talk_of_a_dissent_is_none(paragraph):
    assert parts_of("PER CURIAM.", BODY, paragraph, BODY)[-1] == "majority"


def test_of_several_unlabelled_opinions_none_is_called_the_majority():
    assert parts_of("Sen, J.- We begin.", BODY, "Rao, J.- I add this.", BODY) == ["opinion"] * 4
    assert parts_of("Sen, J.- We begin.", BODY) == ["majority"] * 2
    assert parts_of(BODY) == [None]
