"""The tour's chapter on statistics."""

from bot.demo.tour_steps import Tour


async def chapter(tour: Tour) -> None:
    """Statistics, a year to share, and games to let go"""
    you, cedar = tour.you, tour.club.samples[2].actor
    year = str(tour.stage.today.year - (tour.stage.today.month < 7))  # whichever has more plays in it
    await tour.type(you, "plays", period="all time")
    await tour.type(you, "plays", period="last month")
    for club in (False, True):
        statistics, *_ = await tour.type(you, "plays", period=year, club=club)
        picture, *_ = await tour.press(you, statistics, "Year in review")
        if club:
            await tour.press(you, picture, "Post it in the channel")
        else:
            await tour.press(you, statistics, "More")

    report, *_ = await tour.type(you, "friendless")
    numbers, *_ = await tour.press(you, report, "More numbers")
    cull, *_ = await tour.press(you, numbers, "Games to let go")
    if tour.offers(cull, other := "Never played ({count})"):
        await tour.press(you, cull, other)
    theirs, *_ = await tour.type(you, "friendless", member=cedar)
    await tour.press(you, theirs, "Beside mine")
