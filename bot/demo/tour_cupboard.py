"""The tour's chapter on the cupboard."""

from bot.demo.tour_steps import Tour

_SHEET = b"""Game,Players,Time,Copies
Lantern Market,2-4,45 min,1
Ferry Crossing,3-5,60-90,2
Granny's Quiz,4+,30,1
Paper Kites,2-6,20 min,1
"""


async def chapter(tour: Tour) -> None:
    """The club's cupboard"""
    you, (alder, birch) = tour.you, (sample.actor for sample in tour.club.samples[:2])
    await tour.type(you, "cupboard import", file=("cupboard.csv", _SHEET))
    question, *_ = await tour.type(you, "cupboard import", file=("shopping.txt", b"Crisps\nLemonade\n"))
    await tour.press(you, question, "Cancel")
    await tour.type(alder, "played", game="Ferry Crossing", player2=birch)
    listing, *_ = await tour.type(birch, "cupboard list")
    await tour.press(birch, listing, "Chart")
    board, *_ = await tour.type(birch, "leaderboard")
    await tour.press(birch, board, "Past winners")
