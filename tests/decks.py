"""Sheets on which advice is easily wrong."""

import csv


def _sheet(header, rows):
    return "".join(f"{line}\n" for line in (header, *rows)).encode()


# Galleon nets 9 and the rest 2. It is a quarter of the deck, so within two standard deviations of the mean.
STRONG_CARD = _sheet("Name,Copies,Cost,Points", ["Raft,8,1,3", "Sloop,8,2,4", "Ferry,8,3,5", "Galleon,8,1,10"])

# Two groupings that cross, each with one rich bonus: June and Lily.
GARDEN = _sheet(
    "Card,Cost,Points,Month,Month bonus,Flower,Flower bonus",
    [
        f"{month} {flower} {n},{2 + size},{3 + size + n % 3},{month},{of_month},{flower},{of_flower}"
        for month, of_month in [("April", 2), ("May", 3), ("June", 7), ("July", 2)]
        for flower, of_flower, size in [
            ("Rose", 2, 5),
            ("Lily", 8, 4),
            ("Iris", 3, 3),
            ("Daisy", 2, 3),
            ("Poppy", 3, 2),
        ]
        for n in range(size)
    ],
)

# Oak's bonus is rich, and Yew's points are low.
HALF_POINTS = _sheet(
    "Name,Copies,Cost,Points,Suit,Suit bonus",
    [
        f"{suit} {n},3,0.50,{lowest + n / 2},{suit},{bonus}"
        for suit, lowest, bonus in [("Oak", 2.5, 8.5), ("Ash", 2.5, 2.5), ("Elm", 2.0, 3.5), ("Yew", 1.0, 2.5)]
        for n in range(5)
    ],
)

# North's bonus is rich, and two cells have a 0 too many.
SLIPPED_CELLS = (
    _sheet(
        "Name,Cost,Points,Suit,Suit bonus,Notes",
        [
            f"{suit} {n},1,{4 + n % 2},{suit},{bonus},"
            for suit, bonus in [("North", 9), ("South", 2), ("East", 2), ("West", 2)]
            for n in range(15)
        ],
    )
    .replace(b"East 4,1,4,East,2,", b"East 4,1,4,East,20,ask about this")
    .replace(b"West 7,1,", b"West 7,10,")
)


def cells(data):
    return list(csv.reader(data.decode("utf-8-sig").splitlines()))


def changed_cells(before, after):
    """By card and heading: the old text and the new."""
    (header, *old), (new_header, *new) = cells(before), cells(after)
    assert new_header == header
    return {
        (was[0], heading): pair
        for was, now in zip(old, new, strict=True)
        for heading, *pair in zip(header, was, now, strict=True)
        if pair[0] != pair[1]
    }
