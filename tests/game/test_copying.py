import pytest

from game import passage
from game.rules import Rules
from storage import worlds
from tests.harness import TOLL_HOUSE

ODA = "Oda"
WAYS_IN = [
    lambda state: state.people[ODA],
    lambda state: state.people.get(ODA),
    lambda state: state.people.setdefault(ODA, None),
    lambda state: state.people.pop(ODA),
    lambda state: next(iter(state.people.values())),
    lambda state: next(iter(state.people.items()))[1],
    lambda state: state.people_here[0],
    lambda state: state.borrow().people_here[0],
    lambda state: state.copy().people_here[0],
]


@pytest.mark.parametrize("reach", WAYS_IN)
def test_nothing_done_to_a_borrowed_state_reaches_its_lender(reach):
    state = passage.first_morning(worlds.load(TOLL_HOUSE), Rules())
    state.people[ODA].place = state.party.place
    before = state.copy()
    reach(state.borrow()).alive = False
    assert state == before


def test_a_borrowed_state_remembers_what_was_done_to_it():
    trial = passage.first_morning(worlds.load(TOLL_HOUSE), Rules()).borrow()
    trial.people[ODA].alive = False
    assert not trial.people[ODA].alive
    assert not trial.borrow().people[ODA].alive
