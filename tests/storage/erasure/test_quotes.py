import pytest

from storage.erasure.quotes import Quotes
from storage.erasure.records import Eraser


@pytest.fixture
def quotes():
    quotes = Quotes(["The rain falls on the roof of the old toll house, and I love you."], ["Zed"])
    for said in (
        "I search the rafters. Yes.",
        "Ring me on 0199123456 about the pending combat.",
        "The rain falls on the roof of the old toll house",
        "I love you",
        "我的秘密藏在北京的井里",
    ):
        quotes.theirs(said)
    return quotes


@pytest.mark.parametrize(
    ("told", "kept"),
    [
        ("Zed looks among the rafters.", None),
        ("The rain falls on the roof of the old toll house.", None),
        ("“Yes,” says Oda.", None),
        ("Oda frowns. You said “I love you”, Zed. She turns.", "Oda frowns. […] She turns."),
        ("Oda chalks 0199123456 on the wall.\n\nIt rains.", "[…]\n\nIt rains."),
        ("雨停了。他说秘密藏在北京的井里。", "雨停了。[…]"),
    ],
)
def test_narration_loses_quotes_and_nothing_else(quotes, told, kept):
    assert quotes.narrated(told) == (kept or told)


def test_a_word_is_theirs_alone_only_until_the_story_has_it_from_another(quotes):
    assert quotes.derived("A dream of rafters.") == "[…]"
    quotes.anothers("Mind the rafters, a dream!")
    assert quotes.derived("A dream of rafters.") == "A dream of rafters."


def test_a_status_is_not_mistaken_for_a_word_of_theirs(quotes):
    row = {"status": "pending", "body": '{"type": "combat", "text": "combat", "yes": ["Zed", "A"]}'}
    assert Eraser("Zed", quotes).row(row) == {
        "status": "pending",
        "body": '{"type": "combat", "text": "[…]", "yes": ["A"]}',
    }


def test_what_another_player_typed_too_is_still_theirs(quotes):
    line = "Keep your voice down, we are guests here."
    quotes.anothers(line)
    quotes.theirs(line)
    assert quotes.derived(f"Marit: {line}") == f"Marit: {line}"
