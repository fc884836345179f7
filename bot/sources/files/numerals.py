"""Numbers as people and spreadsheets write them: `1,234.50`, `1 234,50 €`, `($3)`."""

import math
import re
import unicodedata

_CURRENCY_NAMES = r"usd|eur|gbp|jpy|chf|cad|aud|nzd|sek|nok|dkk|pln|czk|brl|cny|inr|kr\.?|zł|kč|円|元"
_CURRENCY = re.compile(rf"(?:us|ca?|au?|nz|r)?[$¢£¤¥₠-⃀]|{_CURRENCY_NAMES}")


def _written_with(point: str, group: str) -> re.Pattern[str]:
    gap = f"[{group} '’]"
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{gap}\d{{2,3}})*{gap}\d{{3}}"  # groups of two are Indian lakhs
    return re.compile(rf"(?:(?:{whole})(?:[{point}]\d*)?|[{point}]\d+)(?:e[+-]?\d+)?", re.ASCII)


_STYLES = {".": _written_with(".", ","), ",": _written_with(",", ".")}


def readings(text: str) -> dict[str, float]:
    """The value under each decimal mark that fits: none for a word, two that differ for `1,234`."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("−", "-").replace("–", "-")
    plain = _CURRENCY.sub("", plain).strip().removeprefix("'")
    negative = plain.startswith("-") or (plain.startswith("(") and plain.endswith(")"))
    digits = (plain[1:].removesuffix(")") if negative else plain.removeprefix("+")).strip()
    values = {
        point: float(re.sub(rf"[^\de+{point}-]", "", digits).replace(",", "."))
        for point, style in _STYLES.items()
        if style.fullmatch(digits)
    }
    return {point: -value if negative else value for point, value in values.items() if math.isfinite(value)}
