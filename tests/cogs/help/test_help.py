async def test_help_says_what_to_type_first_and_shows_every_command(player, env):
    answer = await player.types("help")
    assert answer.private and "Data Export" in answer.text
    for handler in env.bot.app.handlers.values():
        if handler.command:
            assert f"`/{handler.name}" in answer.text


async def test_every_topic_fits_in_a_message(player):
    answer = await player.types("help")
    for topic in answer.choices:
        explained = await player.picks(answer, topic)
        assert f"`{topic}" in explained.text and not await explained.files()
    assert "5 wall breaker >= giant" in (await player.types("help", command="/Army")).text
