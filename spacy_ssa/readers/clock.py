"""Times in logs that give the date seldom or never."""

import datetime as dt
import re
from pathlib import PurePath

from ..errors import InputError

TIME = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_PARTS = re.compile(r"(\d+)[:.](\d+)(?:[:.](\d+(?:[.,]\d+)?))?\s?([ap])?", re.IGNORECASE)
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_./\\]?(0[1-9]|1[0-2])[-_./\\]?([0-2]\d|3[01])(?!\d)")
_DATE_FOLDERS = re.compile(r"(\d{4})/(\d\d)/(\d\d)(?:/[^/]*|\.\w+)$")
HOUR = 3600
DAY = 24 * HOUR


def seconds_of_day(text: str) -> float:
    parts = _PARTS.match(text)
    if not parts:
        raise InputError(f"{text!r} is not a time")
    hours = int(parts[1]) if parts[4] is None else int(parts[1]) % 12 + 12 * (parts[4] in "pP")
    return hours * HOUR + int(parts[2]) * 60 + float((parts[3] or "0").replace(",", "."))


def date_in(name: str) -> dt.date | None:
    """The year-first date in a file's name, or in its folders as in 2024/01/31/."""
    path = PurePath(name)
    try:
        return dt.date(*map(int, (_DATE.findall(path.name) or _DATE_FOLDERS.findall(path.as_posix()))[-1]))
    except (IndexError, ValueError):
        return None


def without_dates(name: str) -> str:
    return _DATE.sub("", name)


class Clock:
    """Turns times of day into ISO times if the date is known, and else into seconds from the first midnight."""

    def __init__(self, date: dt.date | None = None) -> None:
        self.date = date
        self._midnight = date and dt.datetime.combine(date, dt.time())
        self._turned = self._last = 0.0

    def read(self, text: str) -> str | float:
        now = seconds_of_day(text) + self._turned
        if now < self._last - 2 * HOUR:
            # Some logs keep a 12-hour clock without saying so: 12:59 is followed by 01:00.
            is_half_day = self._last - self._turned < 13 * HOUR and 0 <= now + DAY / 2 - self._last < HOUR
            turn = DAY / 2 if is_half_day else DAY
            now, self._turned = now + turn, self._turned + turn
        self._last = now
        if self._midnight:
            return (self._midnight + dt.timedelta(seconds=now)).isoformat()
        return int(now) if now.is_integer() else now


def from_unix(stamp: object) -> str:
    try:
        return dt.datetime.fromtimestamp(float(str(stamp)), dt.UTC).isoformat()
    except (ValueError, OverflowError, OSError):
        raise InputError(f"{stamp!r} is not a Unix time") from None
