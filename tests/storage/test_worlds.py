import pytest

from game.errors import Refusal
from storage import worlds

HEAD = 'title = "T"\npremise = "P"\n'


async def test_a_title_and_a_premise_are_a_playable_world(start):
    game = await start(worlds.parse(HEAD.encode(), "w.toml"))
    await game.play("/look", "I look around", "/rest", "/sleep")
    assert game.state.party.day == 2


def test_names_that_are_referred_to_forgive_case_and_spaces():
    text = HEAD + 'start = " old  YARD"\n[[places]]\nname = "Old Yard"'
    assert worlds.parse(text.encode(), "w.toml").start == "Old Yard"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('title = "T"', "premise is missing"),
        (HEAD + "tone = ", "not valid TOML"),
        (HEAD + '[[places]]\nname = "A"\nexists = []', "did you mean “exits”"),
        (HEAD + '[[places]]\nname = "Yard"\nexits = ["Yarn"]', "“Yard”, exits: there is no place"),
        (HEAD + '[[places]]\nname = "A"\n[[places]]\nname = "a"', "two places are named"),
        (HEAD + '[[people]]\nname = "A"\ntrust = 101', "people[1].trust"),
    ],
)
def test_a_wrong_world_gets_one_line_with_the_file_and_the_cause(text, said):
    with pytest.raises(Refusal) as refusal:
        worlds.parse(text.encode(), "w.toml")
    message = str(refusal.value)
    assert message.startswith("w.toml: ") and said in message and "\n" not in message
