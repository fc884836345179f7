"""The tour's club night."""

import re

from bot.demo.night import PLACE, usual_night
from bot.demo.tour_steps import Tour
from bot.services import guilds, night_organising

_PEOPLE = 16


async def chapter(tour: Tour) -> None:
    """A week with a club night, from one `/setup` to the next weekly post"""
    stage, you = tour.stage, tour.you
    actors = [sample.actor for sample in tour.club.samples]
    host, friend, *others = actors[:_PEOPLE]
    await tour.type(you, "setup", night=usual_night(tour.club), place=PLACE)
    message = await tour.show("Sign-up opens", stage.channel.history()[-1])

    games, *_ = await tour.press(host, message, "Offer a table")
    options = tour.control(games, "Pick a game…")["options"]
    four = next(each for each in options if re.search(r"\d\D{1,3}4\b", each["label"]))  # for up to four
    offer = await tour.choose(host, games, "Pick a game…", [four["value"]], four["label"])
    await tour.press(host, offer, "I'll teach it")
    await tour.press(friend, message, "Sit here")
    panel, *_ = await tour.press(friend, message, "More…")
    await tour.press(friend, panel, "Remind me")
    for member in others:
        await tour.click(member, message, "Join")
    await tour.click(actors[-1], message, "Maybe")
    await tour.show(f"{len(others)} more people press Join, and one presses Maybe", message)

    calendar = await night_organising.calendar_of(stage.app, stage.guild.id)
    assert calendar
    day, times, *_ = calendar.coming[0]
    await stage.go_to(times.seats_at)
    await tour.show("Four hours before", stage.channel.history()[-1])
    await stage.go_to(times.starts_at)
    await tour.show("The night begins", message)

    night, by_id = await night_organising.night_on(stage.app, stage.guild.id, day), {each.id: each for each in actors}
    *logged, forgotten = ([by_id[person] for person in each.table.people] for each in night.tables)
    for (logger, *rest), table in zip(logged, night.tables, strict=False):
        pressed = await tour.click(logger, message, "We played this")
        assert pressed.response
        if table != night.tables[0]:
            await tour.click(logger, pressed.response, "Log it")
            continue
        tour.transcript.step(f"{logger.name} → We played this")
        await tour.transcript.add(pressed.response)
        swap = f"unticks {rest[-1].name}, and adds {actors[-1].name}"
        ticks = await tour.choose(logger, pressed.response, "Who played?", [logger, *rest[:-1], actors[-1]], swap)
        await tour.press(logger, ticks, "Log it")
    await tour.show("All but one of the tables have logged their game", message)

    await stage.go_to(times.morning_at)
    morning = await tour.show("The next morning", stage.channel.history()[-1])
    ticks, *_ = await tour.press(forgotten[0], morning, "We played this")
    await tour.press(forgotten[0], ticks, "Log it")

    # A post covers the days before its own, so a night on post day is in the one after.
    guild = await guilds.settings_of(stage.app, stage.guild.id)
    await night_organising.set_schedule(stage.app, stage.guild.id, None)  # the other chapters are about other things
    if guild.weekly.after(stage.env.now()).date() <= day:
        await tour.club.next_week()
    before = len(stage.channel.history())
    await tour.club.next_week()
    tour.transcript.step("The next weekly post")
    for post in stage.channel.history()[before:]:
        await tour.transcript.add(post)
