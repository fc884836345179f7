from datetime import date, time

import pytest

from friendless.typed_day import AmbiguousDay, Direction, FutureDay, PastDay, TypedDay, UnreadableDay, read_day
from friendless.wording import speaking

THURSDAY = date(2026, 1, 8)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("", "2026-01-08"),
        (" Yesterday ", "2026-01-07"),
        ("thu", "2026-01-08"),
        ("last Thursday", "2026-01-01"),
        ("Friday", "2026-01-02"),
        ("3 days ago", "2026-01-05"),
        ("last night", "2026-01-07"),
        ("Friday night", "2026-01-02"),
        ("Tues. 8pm", "2026-01-06"),
        ("a week ago", "2026-01-01"),
        ("a wk ago", "2026-01-01"),
        ("the day before yesterday", "2026-01-06"),
        ("Monday last week", "2025-12-29"),
        ("the 30th", "2025-12-30"),
        ("30 Dec", "2025-12-30"),
        ("January 3rd", "2026-01-03"),
        ("2025-03-04", "2025-03-04"),
        ("28/12", "2025-12-28"),
        ("12/28", "2025-12-28"),
        ("29.12.", "2025-12-29"),
        ("3/1", "2026-01-03"),
        ("1/3", "2026-01-03"),
        ("24.12.2025", "2025-12-24"),
    ],
)
def test_days_as_people_type_them(typed, day):
    assert read_day(typed, THURSDAY, Direction.PAST).day == date.fromisoformat(day)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("tomorrow", FutureDay),
        ("next Friday", FutureDay),
        ("Friday 3 January", AmbiguousDay),
        ("9999 years ago", UnreadableDay),
        ("9 Jan", FutureDay),
        ("2027-01-01", FutureDay),
        ("03/04/2025", AmbiguousDay),
        ("March", UnreadableDay),
        ("7pm", UnreadableDay),
        ("31 Feb", UnreadableDay),
        ("9" * 30, UnreadableDay),
    ],
)
def test_days_that_are_refused(typed, problem):
    with pytest.raises(problem):
        read_day(typed, THURSDAY, Direction.PAST)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        *[(text, "2026-01-09") for text in ("Friday", "by Friday night", "next Friday", "this fri", "tomorrow")],
        *[(text, "2026-01-22") for text in ("2 weeks", "in two weeks' time", "a fortnight", "14days", "the 22nd")],
        *[(text, "2026-01-31") for text in ("end of the month", "January", "this month", "31/1")],
        *[(text, "2026-12-31") for text in ("the end of the year", "2026", "Dec")],
        ("next Thursday", "2026-01-15"),
        ("Friday next week", "2026-01-16"),
        ("this weekend", "2026-01-11"),
        ("next month", "2026-02-28"),
        ("3 months", "2026-04-08"),
        ("3 Jan", "2027-01-03"),
        ("29 Feb", "2028-02-29"),
        ("March 2027", "2027-03-31"),
    ],
)
def test_deadlines(typed, day):
    assert read_day(typed, THURSDAY, Direction.DEADLINE).day == date.fromisoformat(day)


@pytest.mark.parametrize(
    ("typed", "day", "clock"),
    [
        *[(f"Saturday {text}", 10, time(19)) for text in ("19:00", "7pm", "at 7", "7 P.M.", "19h", "19.00", "7-10pm")],
        *[(text, 10, time(19, 30)) for text in ("Sat, 7:30", "10 Jan 19h30", "7.30pm on Saturday", "10.1. 19:30")],
        ("2026-01-10T09:00:00", 10, time(9)),
        ("Saturday 10:00 – 18:00", 10, time(10)),
        ("Saturday night at 9", 10, time(21)),
        ("Saturday 8am", 10, time(8)),
        ("tomorrow 12pm", 9, time(12)),
        ("Thursday 7pm", 8, time(19)),
        ("7pm", 8, time(19)),
        ("Monday 19.01", 19, None),
        ("this weekend", 10, None),
        ("1/12", 12, None),
    ],
)
def test_coming_days_with_a_time(typed, day, clock):
    assert read_day(typed, THURSDAY, Direction.COMING) == TypedDay(date(2026, 1, day), clock)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("yesterday", PastDay),
        ("last Friday", PastDay),
        ("2025-12-01", PastDay),
        ("5/6", AmbiguousDay),
        ("June", UnreadableDay),
        ("Friday 25:00", UnreadableDay),
        ("soon", UnreadableDay),
    ],
)
def test_coming_days_that_are_refused(typed, problem):
    with pytest.raises(problem):
        read_day(typed, THURSDAY, Direction.COMING)


@pytest.mark.parametrize(
    ("language", "typed", "day"),
    [
        ("de", "Samstag 19 Uhr", "2026-01-10"),
        ("de", "3. März", "2026-03-03"),
        ("de", "Saturday", "2026-01-10"),
        ("fr", "3 fevrier", "2026-02-03"),
        ("es", "miércoles", "2026-01-14"),
    ],
)
def test_names_of_days_and_months_in_the_spoken_language(language, typed, day):
    with speaking(language):
        assert read_day(typed, THURSDAY, Direction.COMING).day == date.fromisoformat(day)


def _in_each_language(typed, direction):
    found = set()
    for language in ("en", "de", "fr", "es"):
        with speaking(language):
            found.add(read_day(typed, THURSDAY, direction))
    return found


@pytest.mark.parametrize(
    ("spellings", "day"),
    [
        ("heute Morgen|aujourd’hui|esta mañana|HOY", "2026-01-08"),
        ("gestern|Gestern Abend|hier|hier soir|ayer|anoche", "2026-01-07"),
        ("vorgestern|avant-hier|anteayer|il y a 2 jours|am Dienstag|Di.|mardi|el martes", "2026-01-06"),
        ("vor 3 Tagen|vor drei Tagen|hace 3 días|hace tres dias", "2026-01-05"),
        ("letzten Freitag|Freitagabend|vendredi dernier|el viernes|el viernes pasado", "2026-01-02"),
        ("vor einer Woche|il y a une semaine|hace una semana|1er janvier|1º de enero|1. Januar", "2026-01-01"),
        ("Montag letzte Woche|lundi de la semaine dernière|el lunes de la semana pasada", "2025-12-29"),
        ("3. März 2025|3. Maerz 2025|3 MARZ 2025|3 mars 2025|3 de marzo de 2025|3 mar 2025", "2025-03-03"),
    ],
)
def test_past_days_in_any_language_whoever_types_them(spellings, day):
    for typed in spellings.split("|"):
        assert _in_each_language(typed, Direction.PAST) == {TypedDay(date.fromisoformat(day))}, typed


@pytest.mark.parametrize(
    ("spellings", "day", "clock"),
    [
        ("morgen|demain|mañana|manana|nächsten Freitag|naechsten Freitag|el próximo viernes", 9, None),
        ("übermorgen|uebermorgen|après-demain|pasado mañana|am Wochenende|este finde", 10, None),
        ("19 Uhr|um 7|19h|à 19h|19 heures|a las 7|heute Abend um sieben", 8, time(19)),
        ("Sa, 19:30 Uhr|Samstag 19 Uhr 30|Samstag um halb 8|samedi 19h30|samedi à 19 h 30", 10, time(19, 30)),
        ("sábado a las 7 y media|sábado 19:30 h|sábado 7:30 p. m.", 10, time(19, 30)),
        ("Freitag von 19 bis 22 Uhr|vendredi de 19h à 22h|viernes de 19 a 22h|viernes 7 de la tarde", 9, time(19)),
        ("um 7 am Freitag|Freitag 7pm|vendredi 7 h du soir|Freitag 7 Uhr abends", 9, time(19)),
        ("Friday 8 am|morgen früh um 8|demain matin à 8h|mañana a las 8 de la mañana", 9, time(8)),
        ("le 19 à 22h|am 19.1. um 22 Uhr|el 19 de enero a las 22:00", 19, time(22)),
    ],
)
def test_coming_days_and_times_in_any_language(spellings, day, clock):
    for typed in spellings.split("|"):
        assert _in_each_language(typed, Direction.COMING) == {TypedDay(date(2026, 1, day), clock)}, typed


@pytest.mark.parametrize(
    ("spellings", "day"),
    [
        ("in 2 Wochen|in zwei Wochen|d'ici 2 semaines|dans deux semaines|dentro de 2 semanas", "2026-01-22"),
        ("Ende des Monats|Monatsende|fin du mois|la fin du mois|fin de mes|finales de mes", "2026-01-31"),
        ("bis Ende März|fin mars|hasta marzo", "2026-03-31"),
        ("Jahresende|Ende des Jahres|fin d'année|la fin de l'année|fin de año", "2026-12-31"),
        ("dans sept jours|une semaine", "2026-01-15"),
        ("3 sept|3 sept.|3. Sep", "2026-09-03"),
    ],
)
def test_deadlines_in_any_language(spellings, day):
    for typed in spellings.split("|"):
        assert _in_each_language(typed, Direction.DEADLINE) == {TypedDay(date.fromisoformat(day))}, typed


@pytest.mark.parametrize(
    ("language", "typed", "day"),
    [
        ("en", "mar", "2026-03-31"),
        ("fr", "mar", "2026-01-13"),
        ("es", "mar", "2026-01-13"),
        ("es", "3 ago", "2026-08-03"),
        ("de", "5/6", "2026-06-05"),
    ],
)
def test_what_differs_between_languages_goes_by_the_readers(language, typed, day):
    with speaking(language):
        assert read_day(typed, THURSDAY, Direction.DEADLINE).day == date.fromisoformat(day)
