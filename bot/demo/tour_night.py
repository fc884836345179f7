"""The tour's club night."""

from bot.demo.tour_steps import Tour
from bot.demo.transcript import components
from bot.services import guilds
from bot.services import night as nights

_PEOPLE = 20


async def chapter(tour: Tour) -> None:
    """A club night for twenty, from sign-up to the next weekly post"""
    stage, samples = tour.stage, tour.club.samples[:_PEOPLE]
    host, *others, last = (sample.actor for sample in samples)
    night, *_ = await tour.type(host, "tonight", minutes=90, day="tomorrow")

    owned = [game for sample in samples[1:] for game in sample.account.shelf() if not game.expansion]
    wanted = min(owned, key=lambda game: (game.plays, game.minutes or 0))
    page, *_ = await tour.type(host, "game", game=wanted.name)
    if any(part.get("label") == "I'd play that" for part in components(page)):
        await tour.press(host, page, "I'd play that")

    tour.transcript.step(f"{len(others)} more people press Join")
    for member in others:
        await member.click(night, label="Join")
    await tour.press(last, night, "Join")
    await stage.wait(days=1)
    await host.click(night, label="Keep these tables")

    join = next(part["custom_id"] for part in components(night) if part.get("label") == "Join")
    night_id = int(join.split("|")[2])
    actors = {sample.actor.id: sample.actor for sample in samples}
    for number, sitting in enumerate((await nights.night_of(stage.app, stage.guild.id, night_id)).tables, 1):
        player = actors[sitting.table.people[0]]
        tour.transcript.step(f"The next evening, {player.name} at table {number} → We played this")
        result = await player.click(night, custom_id=f"friendless|sitting_played|{night_id}|{sitting.table_id}")
        for message in result.followups:
            await tour.transcript.add(message)

    # A post covers the days before its own, so a night on post day is in the one after.
    guild = await guilds.settings_of(stage.app, stage.guild.id)
    if guild.weekly.after(stage.env.now()).date() == stage.today:
        await tour.club.next_week()
    before = len(stage.channel.history())
    await tour.club.next_week()
    tour.transcript.step("The next weekly post")
    for post in stage.channel.history()[before:]:
        await tour.transcript.add(post)
