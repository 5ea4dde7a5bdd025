async def test_a_recall_links_to_the_discord_message_that_it_comes_from(tavern):
    await tavern.begin(tavern.ann)
    await tavern.slash(tavern.ann, "say", text="The heron wore a ring.")
    said = tavern.posts[-1]
    await tavern.slash(tavern.ann, "recall", topic="heron", depth="deep")
    assert "The heron wore a ring." in tavern.last_text
    assert f"/{tavern.channel.id}/{said.id}" in tavern.last_text
    assert tavern.state.party.energy == 90


async def test_a_recalled_whisper_reaches_only_its_player(tavern):
    await tavern.begin(tavern.ann)
    await tavern.slash(tavern.ann, "go", place="Kitchen")
    await tavern.slash(tavern.ann, "talk", person="Oda", text="Marzipan!", whisper=True)
    assert "Marzipan!" in await tavern.slash(tavern.ann, "recall", topic="marzipan")
    assert "marzipan" not in tavern.text.casefold()
