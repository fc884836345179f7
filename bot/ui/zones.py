"""What to say about a time zone that is an offset."""

from friendless.wording import gettext
from friendless.zones import is_fixed_offset, is_reversed_offset, zone_label


def zone_advice(zone: str) -> str:
    """Empty for a city, which needs none."""
    if is_reversed_offset(zone):
        # Translators: {offset} is such as UTC-2
        sentence = gettext(
            "⚠️ That is {offset}, which may be the opposite of what was meant. Set the time zone again, with a city."
        )
        return sentence.format(offset=zone_label(zone))
    if is_fixed_offset(zone):
        # Translators: an offset is a time zone that was typed as UTC+2
        return gettext("An offset does not follow the clock changes, so a city is better.")
    return ""
