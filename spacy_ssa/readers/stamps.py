"""Dates and times as people and spreadsheets write them, settled for a whole file at once."""

import datetime as dt
import re
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from dateutil import parser as dateutil_parser

from ..errors import InputError
from .clock import TIME, Clock, seconds_of_day
from .ordering import runs_backwards

_AFTERNOON = r"p\.?\s?m\.?|nachm\.|下午|晚上|中午|午後|오후|م|ip\.|ös|CH"
_MORNING = r"a\.?\s?m\.?|vorm\.|上午|凌晨|早上|清晨|午前|오전|ص|ap\.|öö|SA"
_HALF = rf"(?i:{_AFTERNOON}|{_MORNING})"
_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?"
_BETWEEN = r"(?:[,،]?\s+(?:(?:à|às|um|om|at|kl\.?|klo)\s)?|,|T)"
_CLOCK = r"\d{1,2}[:.]\d\d(?:[:.]\d\d(?:[.,]\d+)?)?"
DATE_AND_TIME = rf"{_DATE}{_BETWEEN}(?:{_HALF}\s?)?{_CLOCK}(?:\s?{_HALF}(?![^\W\d]))?"

_NUMERIC = re.compile(rf"(?P<date>{_DATE})(?:{_BETWEEN}(?P<time>(?:{_HALF}\s?)?{_CLOCK}(?:\s?{_HALF})?))?")
_LEADING_DATE = re.compile(r"(\d{1,4})([./-]) ?(\d{1,2})[./-] ?(\d{1,4})")
_TIME_ALONE = re.compile(TIME)
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?(?:[eE]\+?\d+)?")
_SPREADSHEET_DAY = re.compile(r"[34]\d{4}[.,]\d{4,}")
_NO_YEAR = dt.datetime(1904, 1, 1)

Time = str | float | None


class AmbiguousDates(InputError):
    def __init__(self, stamp: str, elapsed: list[Time]) -> None:
        super().__init__(f"in the date {stamp!r} day and month could be either way round: set --date-order dmy or mdy")
        self.elapsed = elapsed  # seconds from the start, under the order that makes the chat shortest


def evident_order(stamps: Iterable[Any]) -> str | None:
    """The order of day and month, if any one date settles it."""
    is_dotted = False
    for stamp in stamps:
        if isinstance(stamp, str) and (date := _LEADING_DATE.match(stamp)) and len(date[1]) <= 2:
            if int(date[1]) > 12 or int(date[3]) > 12:
                return "dmy" if int(date[1]) > 12 else "mdy"
            is_dotted = date[2] == "."
    return "dmy" if is_dotted else None


def read_stamps(
    stamps: Sequence[Any], places: Sequence[str], date_order: str | None, days: Sequence[dt.date | None] = ()
) -> list[Time]:
    """Each stamp as a message's `time`. ISO 8601 and numbers of seconds stay as they are.

    `days` has the date, where it is known from elsewhere, of each stamp that is only a time of day.
    """
    days = days or [None] * len(stamps)
    if order := date_order or evident_order(stamps):
        return _read_all(stamps, places, days, order)
    day_first = _read_all(stamps, places, days, "dmy")
    dates = (_LEADING_DATE.match(stamp) for stamp in stamps if isinstance(stamp, str))
    open_to_both = next((d.string for d in dates if d and len(d[1]) <= 2 and int(d[1]) != int(d[3])), None)
    if open_to_both is None:
        return day_first
    readings = [day_first, _read_all(stamps, places, days, "mdy")]
    moments = [[dt.datetime.fromisoformat(t).replace(tzinfo=None) for t in r if isinstance(t, str)] for r in readings]
    in_order = [d in (sorted(d), sorted(d, reverse=True)) for d in ([m.date() for m in r] for r in moments)]
    if in_order[0] != in_order[1]:
        return readings[in_order[1]]
    shortest = min(moments, key=lambda reading: max(reading) - min(reading))
    start = min(shortest)
    elapsed = ((moment - start).total_seconds() for moment in shortest)
    raise AmbiguousDates(open_to_both, [next(elapsed) if isinstance(t, str) else None for t in day_first])


def _read_all(stamps: Sequence[Any], places: Sequence[str], days: Sequence[dt.date | None], order: str) -> list[Time]:
    # A clock must run forwards to know when it passes midnight.
    of_day = [seconds_of_day(stamp) for stamp in stamps if isinstance(stamp, str) and _TIME_ALONE.fullmatch(stamp)]
    step = -1 if len(of_day) > 2 and runs_backwards(of_day) else 1
    clock, times = Clock(), []
    for stamp, place, day in zip(stamps[::step], places[::step], days[::step]):
        if day and day != clock.date:
            clock = Clock(day)
        try:
            times.append(_read(stamp.strip() if isinstance(stamp, str) else stamp, order, clock))
        except (ValueError, OverflowError, OSError):
            raise InputError(
                f"{place}: cannot read {stamp!r} as a time (with dates as {order}; see --date-order)"
            ) from None
    return times[::step]


def _read(stamp: Any, order: str, clock: Clock) -> Time:
    if stamp is None or stamp == "" or stamp != stamp:
        return None
    if not isinstance(stamp, str) or _NUMBER.fullmatch(stamp):
        return _from_number(str(stamp))
    if _TIME_ALONE.fullmatch(stamp):
        return clock.read(stamp)
    try:
        dt.datetime.fromisoformat(stamp)
    except ValueError:
        moment = _from_date(stamp, order)
        return (moment - _NO_YEAR).total_seconds() if moment.year == _NO_YEAR.year else moment.isoformat()
    return stamp


def _from_number(text: str) -> Time:
    number = float(text.replace(",", "."))
    if _SPREADSHEET_DAY.fullmatch(text):
        return (dt.datetime(1899, 12, 30) + dt.timedelta(seconds=round(number * 86400))).isoformat()
    if number < 1e11:
        return int(number) if number.is_integer() else number
    per_second = 1e3 if number < 1e14 else 1e6 if number < 1e17 else 1e9
    return dt.datetime.fromtimestamp(number / per_second, dt.UTC).isoformat()


def _from_date(stamp: str, order: str) -> dt.datetime:
    numeric = _NUMERIC.fullmatch(stamp)
    if not numeric:
        with warnings.catch_warnings(action="ignore"):  # a zone such as "EST" is left off
            day_first = order == "dmy" and not stamp[:4].isdigit()
            return dateutil_parser.parse(stamp, default=_NO_YEAR, dayfirst=day_first, yearfirst=order == "ymd")
    numbers = re.findall(r"\d+", numeric["date"])
    date = dict(zip("ymd" if len(numbers[0]) > 2 else order, map(int, numbers)))
    midnight = dt.datetime(date["y"] + 2000 * (date["y"] < 100), date["m"], date["d"])
    if not (time := numeric["time"]):
        return midnight
    half = "pm" if re.search(_AFTERNOON, time, re.IGNORECASE) else "am" if re.search(_HALF, time) else ""
    return midnight + dt.timedelta(seconds=seconds_of_day(re.findall(_CLOCK, time)[0] + half))
