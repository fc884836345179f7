"""The words in which people type days and times, each with the plain English that `typed_day` reads.

CLDR gives the names of weekdays and months, and the units of time. The rest is everyday speech, which it lacks.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from babel import dates, units

from friendless.folding import fold, typed_forms
from friendless.wording import ENGLISH

WEEKDAYS = [dates.get_day_names(locale=ENGLISH)[weekday].casefold() for weekday in range(7)]
_WIDTHS: tuple[Literal["abbreviated", "wide"], ...] = ("abbreviated", "wide")
_UNITS = ("day", "week", "month", "year")
_ANY_LANGUAGE = frozenset({"am", "pm", "at", "h", "uhr", "t", "z"})  # parts of a time of day


@dataclass(frozen=True)
class Speech:
    """One language's. Spellings have | between them. Only umlauts need be written, as they may be typed in two ways."""

    words: Mapping[str, str]  # by their plain English. Those under "" mean nothing
    numbers: str  # from one up
    every_second: str = ""
    every: str = ""
    off: str = ""
    phrases: Sequence[tuple[str, str]] = ()  # a pattern and its replacement, for words that depend on their neighbours


_TIME = r"\d\d?(?:[:.h]\d\d)?(?: ?(?:h|uhr))?"
_MAR_AFTER_A_DAY = r"(\d(?:er|o)? (?:de )?)mar\b\.?"  # is March, and anywhere else Tuesday
_SPEECH = {
    ENGLISH: Speech(
        {
            "today": "today|now",
            "today night": "tonight|tonite",
            "yesterday": "yesterday|yday",
            "yesterday night": "last night|last evening",
            "tomorrow": "tomorrow|tmrw",
            "2 day ago": "day before yesterday|two nights ago",
            "2 day": "day after tomorrow|overmorrow",
            "2 week": "fortnight|a fortnight",
            "morning": "morning|forenoon",
            "night": "night|evening|afternoon",
            "12:00": "noon|midday",
            "next": "next|following",
            "last": "last|previous",
            "ago": "ago|back",
            "at": "at|from",
            "week": "wk|wks",
            "weekend": "weekend|week-end",
            "september": "sept",
            "1 day": "a day",
            "1 week": "a week|a wk",
            "1 month": "a month",
            "1 year": "a year",
            "2": "a couple of",
            "": "by|until|till|on|in|within|the|this|coming|of|end|from now|time",
            **{word: word for word in ("st", "nd", "rd", "th", "to", "o'clock")},
            **{name: "|".join(f"{name[:end]}|{name[:end]}s" for end in range(3, len(name))) for name in WEEKDAYS},
        },
        numbers="one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve",
        every_second="every second|every other|every 2nd|every two|every 2|alternate|fortnightly|biweekly",
        every="every|each|weekly|weeks|week|starting",
        off="off|none|no|never|stop|-",
    ),
    "de": Speech(
        {
            "today": "heute|jetzt",
            "yesterday": "gestern",
            "yesterday night": "letzte nacht",
            "tomorrow": "morgen",
            "2 day ago": "vorgestern",
            "3 day ago": "vorvorgestern",
            "2 day": "übermorgen",
            "morning": "morgens|früh|vormittag|vormittags|am morgen",
            "night": "abend|abends|nacht|nachts|nachmittag|nachmittags",
            "12:00": "mittag|mittags",
            "next": "nächste|nächsten|nächster|nächstes",
            "last": "letzte|letzten|letzter|letztes|vorige|vorigen|voriger|vergangene|vergangenen|vergangener",
            "ago": "vor",
            "halb": "halb",  # half an hour before
            "at": "um|ab|gegen",
            "day": "tagen",
            "weekend": "wochenende",
            "month": "monaten|monats|monatsende",
            "year": "jahren|jahres|jahresende",
            "saturday": "sonnabend",
            "january": "jänner",
            "march": "mrz",
            "september": "sep",
            "1": "ein|eine|einem|einen|einer",
            "14": "vierzehn",
            "": "bis|zum|zur|in|im|innerhalb|von|der|die|das|dem|den|des|ende|diese|diesen|diesem|dieser|dieses"
            "|kommende|kommenden|kommender|kommendes",
        },
        numbers="eins|zwei|drei|vier|fünf|sechs|sieben|acht|neun|zehn|elf|zwölf",
        every_second="jeden zweiten|jede zweite|jeden 2.|jede 2.|alle zwei|alle 2|alle 14 tage|alle vierzehn tage"
        "|zweiwöchentlich|vierzehntägig|14-tägig",
        every="jeden|jede|immer|wöchentlich|wochen|woche",
        off="aus|nie|nein|kein|keine|keiner|stopp",
        phrases=(
            (r"(tag|woch)s?(abend|nacht|nachmittag|vormittag|mittag|morgen)", r"\1 \2"),
            (r"(heute|gestern|tag|woch) morgen\b", r"\1 morgens"),
            (r"(?<!\w)am (?!morgen\b)", ""),
            (r"\bab (?=[a-z]|\d\d?\.(?!\d\d(?![\d.])))", ""),  # before a day, and not a time
            (rf"\b(?:von )?({_TIME}) bis \d\d?(?::\d\d(?: uhr)?| uhr)", r"um \1"),
        ),
    ),
    "fr": Speech(
        {
            "today": "aujourd'hui|aujourdhui|aujourd hui|auj|maintenant",
            "yesterday": "hier",
            "tomorrow": "demain",
            "2 day ago": "avant-hier|avant hier",
            "2 day": "apres-demain|apres demain",
            "2 week": "quinzaine|une quinzaine",
            "morning": "matin",
            "night": "soir|soiree|nuit|apres-midi|apres midi",
            "12:00": "midi",
            "next": "prochain|prochaine|suivant",
            "last": "dernier|derniere|passe|passee",
            "ago": "il y a|il ya",
            "at": "a|vers|des|a partir de",
            "weekend": "week-end|weekend|week end",
            "year": "annee|annees",
            "february": "fev",
            "1": "une|premier",
            "15": "quinze",
            "": "le|la|les|l'|ce|cet|cette|de|du|d'|dans|en|d'ici|avant|pour|fin|au|jusqu'a|jusqu'au|a la|er"
            "|a partir du|qui vient",
        },
        numbers="un|deux|trois|quatre|cinq|six|sept|huit|neuf|dix|onze|douze",
        every_second="toutes les deux|toutes les 2|tous les deux|tous les 2|tous les quinze jours|tous les 15 jours"
        "|sur deux|sur 2",
        every="tous les|toutes les|chaque|semaines|semaine|un|une",
        off="non|aucun|aucune|jamais|arret|arreter|desactive|desactiver",
        phrases=(
            (_MAR_AFTER_A_DAY, r"\1mars"),
            (r"\bsept (?=jours|semaines|mois|ans|h)", "7 "),  # anywhere else it is September
            (r" ?(?<![a-z])heures?\b", "h"),
            (r"\b(?:de )?(\d\d? ?h(?:\d\d)?|\d\d?:\d\d) ?[a-] ?\d\d? ?[h:]\d*", r"\1"),
            (r"\bde (\d\d?) a \d\d? ?h\d*", r"\1h"),
            (r"h et quart\b", "h15"),
            (r"h et demie?\b", "h30"),
        ),
    ),
    "es": Speech(
        {
            "today": "hoy|ahora",
            "yesterday": "ayer",
            "yesterday night": "anoche",
            "tomorrow": "manana",
            "2 day ago": "anteayer|antier|antes de ayer|anteanoche|antes de anoche",
            "2 day": "pasado manana",
            "2 week": "quincena|una quincena",
            "morning": "por la manana|de la manana|en la manana|esta manana",
            "night": "noche|tarde",
            "12:00": "mediodia",
            "next": "proximo|proxima|siguiente|que viene",
            "last": "pasado|pasada|ultimo|ultima|anterior",
            "ago": "hace|atras",
            "at": "a las|sobre las|desde las|a partir de las",
            "weekend": "fin de semana|finde",
            "september": "sep|setiembre",
            "1": "un|una|primero",
            "15": "quince",
            "": "el|la|los|las|este|esta|de|del|en|por|para|hasta|antes|dentro|a|al|fin|final|finales|desde|a partir"
            "|o|ro",
        },
        numbers="uno|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|once|doce",
        every_second="cada dos|cada 2|cada segundo|cada quince dias|cada 15 dias|quincenal|alternos|de cada dos"
        "|si y otro no|si y otra no",
        every="todos los|todas las|cada|semanal|semanas|semana|un|una",
        off="no|nunca|ninguno|ninguna|nada|desactivar|desactivado|apagado",
        phrases=(
            (_MAR_AFTER_A_DAY, r"\1marzo"),
            (r" ?(?<![a-z])(?:horas?|hrs?|hs)\b\.?", "h"),
            (r"\bel dia (?=\d)", ""),
            (rf"\bde (?:las )?({_TIME}) a (?:las )?{_TIME}$", r"a las \1"),
            (r" y media\b", ":30"),
            (r" y cuarto\b", ":15"),
            (r"(?<!las )(?<![\d:.])(\d\d?) (?=de la (?:manana|tarde|noche))", r"a las \1 "),
        ),
    ),
}
TYPED_LANGUAGES = tuple(_SPEECH)


def _any_of(spellings: Sequence[str]) -> re.Pattern[str]:
    """As whole words and whole numbers, but an elided word such as l' runs on into the next."""
    longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.compile(rf"(?<![a-z])({longest_first})(?!(?<=\d)\d)(?:(?<=')|(?![a-z])[.']?)")


def _spellings(language: str) -> dict[str, str]:
    speech = _SPEECH.get(language, Speech({}, ""))
    words = {word: str(value) for value, word in enumerate(speech.numbers.split("|"), 1) if word}
    for unit in _UNITS:
        for count in (1, 2):
            words[units.format_unit(count, f"duration-{unit}", locale=language).split()[-1]] = unit
    months = dates.get_month_names(locale=ENGLISH)
    for width in _WIDTHS:
        words |= {name: months[month] for month, name in dates.get_month_names(width, locale=language).items()}
        words |= {name: WEEKDAYS[day] for day, name in dates.get_day_names(width, locale=language).items()}
    words |= {f"{name}s": WEEKDAYS[day] for day, name in dates.get_day_names(locale=language).items()}
    words |= {spelling: plain for plain, spellings in speech.words.items() for spelling in spellings.split("|")}
    return {form.rstrip("."): plain.casefold() for spelling, plain in words.items() for form in typed_forms(spelling)}


class Vocabulary:
    def __init__(self, *languages: str) -> None:
        """Where two of them spell a word alike, the last one wins."""
        self._words = {spelling: plain for each in languages for spelling, plain in _spellings(each).items()}
        self._pattern = _any_of(list(self._words))
        self._phrases = [phrase for each in languages if each in _SPEECH for phrase in _SPEECH[each].phrases]

    def knows(self, folded: str) -> bool:
        rest = self._pattern.sub(" ", self._rephrased(folded))
        return _ANY_LANGUAGE.issuperset(re.findall("[a-z]+", rest))

    def in_plain_english(self, folded: str) -> str:
        return " ".join(self._pattern.sub(lambda found: self._words[found[1]], self._rephrased(folded)).split())

    def _rephrased(self, text: str) -> str:
        for pattern, replacement in self._phrases:
            text = re.sub(pattern, replacement, text)
        return text


@cache
def vocabulary(*languages: str) -> Vocabulary:
    return Vocabulary(*languages)


def _in_every_language(spellings: Sequence[str]) -> list[str]:
    return [form for each in spellings for word in each.split("|") for form in typed_forms(word)]


def means_off(typed: str) -> bool:
    return fold(typed) in _in_every_language([speech.off for speech in _SPEECH.values()])


def without_repetition(typed: str) -> tuple[str, int]:
    """`every second Thursday` as its day, and the weeks from one to the next."""
    every_second = _any_of(_in_every_language([speech.every_second for speech in _SPEECH.values()]))
    every = _any_of(_in_every_language([speech.every for speech in _SPEECH.values()]))
    text, fortnightly = every_second.subn(" ", fold(typed))
    return every.sub(" ", text), 2 if fortnightly else 1
