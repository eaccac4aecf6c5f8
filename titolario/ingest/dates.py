"""Dates as acts and spreadsheets spell them."""

import datetime
import re

from titolario.errors import UsageError

_MONTHS = {
    name: month
    for names in (
        "gen feb mar apr mag giu lug ago set ott nov dic",
        "jan feb mar apr may jun jul aug sep oct nov dec",
    )
    for month, name in enumerate(names.split(), 1)
}
_TIME = r"(?:(?:t|,? )\d{1,2}[:.]\d\d.{0,30}|z|[+-]\d\d:\d\d| ore .{0,10})?"
_JOINT = r"(?: ?[-/.] ?| )"
_NUMERIC = re.compile(rf"(?P<day>\d\d?){_JOINT}(?P<month>\d\d?){_JOINT}(?P<year>\d{{4}}){_TIME}")
_SPELLINGS = (
    re.compile(rf"(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?){_TIME}"),
    re.compile(r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)"),
    _NUMERIC,
    re.compile(
        r"(?:[^\W\d]{1,12},? )?(?P<day>\d\d?)(?: ?[°º^]|o|st|nd|rd|th)?[-/. ]{1,2}"
        rf"(?P<month>[a-z]{{3}})[a-z]{{0,9}}[-/., ]{{1,2}}(?P<year>\d{{4}}){_TIME}"
    ),
    re.compile(
        r"(?:[a-z]{1,12}, )?(?P<month>[a-z]{3})[a-z]{0,9}\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? "
        rf"(?P<year>\d{{4}}){_TIME}"
    ),
)
_LONGEST = 80


def parse_date(text: str | None, *, month_first: bool = False) -> datetime.date | None:
    """The date that the text spells, or None. `01/02/2024` is 1 February unless `month_first`."""
    text = " ".join((text or "")[:_LONGEST].lower().replace("primo ", "1 ").split())
    for spelling in _SPELLINGS:
        if match := spelling.fullmatch(text):
            day, month = match["day"], match["month"]
            if month_first and spelling is _NUMERIC:
                day, month = month, day
            try:
                return datetime.date(int(match["year"]), _MONTHS.get(month) or int(month), int(day))
            except ValueError:
                return None
    return None


def day(value: str | datetime.date | None) -> datetime.date | None:
    """The day that a caller asks about. A year alone means its last day; nothing stays nothing."""
    if isinstance(value, datetime.date):
        return value.date() if isinstance(value, datetime.datetime) else value
    text = "" if value is None else str(value).strip().lower()
    if text in ("today", "oggi"):
        return datetime.date.today()
    found = parse_date(f"{text}-12-31" if len(text) == 4 else text)
    if text and not found:
        raise UsageError(f"{text[:_LONGEST]!r} is not a date: write 2013-08-04, 04/08/2013 or 4 agosto 2013")
    return found
