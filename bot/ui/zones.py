"""What to say about a time zone that is an offset."""

from friendless.zones import is_fixed_offset, is_reversed_offset, zone_label


def zone_advice(zone: str) -> str:
    """Empty for a city, which needs none."""
    if is_reversed_offset(zone):
        return (
            f"⚠️ That is {zone_label(zone)}, which may be the opposite of what was meant. "
            "Set the time zone again, with a city."
        )
    return "An offset does not follow the clock changes, so a city is better." if is_fixed_offset(zone) else ""
