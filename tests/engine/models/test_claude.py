"""The real SDK against a loopback server."""

import json

import pytest

from storage import calls
from tests.loopback_claude import LoopbackClaude


@pytest.fixture
async def claude():
    async with LoopbackClaude() as server:
        yield server


@pytest.fixture
async def game(start, claude):
    return await start(anthropic={"api_key": "test", "base_url": claude.url})


async def test_a_round_is_one_structured_cached_request(game, claude):
    claude.script.append({"fields": {"narration": "Rain drums on the barrel."}})
    assert await game.play("/examine barrel") == "Ann joins the party.\nRain drums on the barrel."
    (request,) = claude.requests
    assert request["model"] == "claude-sonnet-5-6"
    assert request["output_config"]["effort"] == "low"
    assert next(iter(request["output_config"]["format"]["schema"]["properties"])) == "narration"
    assert 1 <= json.dumps(request).count("cache_control") <= 4


async def test_free_text_is_read_by_the_fast_model(game, claude):
    await game.play("I hum a tune")
    assert [r["model"] for r in claude.requests[:2]] == ["claude-haiku-5-5", "claude-sonnet-5-6"]


async def test_a_call_is_billed_from_the_usage_that_the_provider_reports(game):
    await game.play("/examine barrel")
    call = (await calls.of_campaign(game.session.read))[0]
    assert (call.role, call.input, call.cache_read, call.output) == ("narrator", 100, 1000, 50)
    assert call.dollars == pytest.approx((100 * 2 + 1000 * 0.2 + 50 * 10) / 1e6)


async def test_drafts_show_whole_checked_sentences(game, claude):
    await game.play("@Bob /join")
    drafts = []
    game.screen.on_draft = drafts.append
    prose = 'The water is black. "I agree," says Bob. Something stirs in it. It sinks again.'
    claude.script.append({"fields": {"narration": prose}})
    await game.play("/examine barrel")
    assert list(dict.fromkeys(draft.text for draft in drafts)) == [
        "The water is black.",
        "The water is black. Something stirs in it.",
    ]


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ({"stop": "refusal"}, "declined"),
        ({"stop": "max_tokens"}, "too long"),
        ({"stop": "model_context_window_exceeded"}, "models.budgets"),
        ({"stop": "schema_enforcement_failed"}, "no sense"),
        ({"stop": "tool_use"}, "no sense"),
        ({"stop": "pause_turn"}, "no sense"),
        ({"text": '{"narration": "Half a'}, "no sense"),
        ({"fields": {"narration": "  "}}, "no sense"),
        ({"breaks": "early"}, "broke off"),
        ({"breaks": "error"}, "overloaded"),
        ({"breaks": "socket"}, "cannot be reached"),
        ({"breaks": "garbage"}, "no sense"),
        ({"status": 529}, "overloaded"),
        ({"status": 401}, "ANTHROPIC_API_KEY"),
        ({"status": 404}, "no model claude-sonnet-5-6"),
    ],
)
async def test_a_failed_call_changes_nothing_and_can_be_tried_again(game, claude, fault, told):
    await game.play("/join")
    before = game.state
    claude.script.append(fault)
    assert told in await game.refused("/go Kitchen")
    assert game.state == before
    await game.play("/press Try again")
    assert (game.state.party.place, game.state.party.energy) == ("Kitchen", 95)


@pytest.mark.parametrize(
    "fault", [{"breaks": "stall"}, {"status": 429, "headers": {"retry-after": "50"}}]
)
async def test_the_deadline_ends_a_stall_or_a_long_retry(start, claude, fault):
    import anthropic  # noqa: F401 - loaded now, so that the deadline is spent on the fault

    keys = {"api_key": "test", "base_url": claude.url}
    game = await start(anthropic=keys, models={"deadline": 0.5})
    claude.always = fault
    assert "took too long" in await game.refused("/examine barrel")
    assert game.state.party.energy == 100
