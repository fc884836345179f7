"""The tour's chapter on steering personal picks."""

from bot.demo.tour_steps import Tour
from bot.ui.controls import control_id


async def chapter(tour: Tour) -> None:
    """Saying what appeals, and seeing whether it works"""
    member = tour.club.samples[3].actor
    panel, *_ = await tour.type(member, "tastes")
    question, *_ = await tour.press(member, panel, "Say what appeals")
    tour.transcript.step(f"{member.name} → Exploration badges, Challenges")
    answered = await member.select(question, ["badges:exploration", "challenges"], custom_id=control_id("appealing"))
    if answered.response:
        await tour.transcript.add(answered.response)
    nudge, *_ = await tour.type(member, "nudge")
    await tour.press(member, nudge, "Less like this")
    panel, *_ = await tour.type(member, "tastes")
    question, *_ = await tour.press(member, panel, "Start afresh")
    await tour.press(member, question, "Cancel")

    insights, *_ = await tour.type(tour.you, "insights")
    if tour.offers(insights, "Map of tastes"):
        await tour.press(tour.you, insights, "Map of tastes")
