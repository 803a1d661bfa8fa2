"""Release dates. Only year-month-day is taken, since 01/03/2027 is two different days."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from mlreport.base.faults import Fault, suggest

_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d)?(Z|[+-]\d\d:\d\d)?)?")


def zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        from zoneinfo import available_timezones

        hint = suggest(name, sorted(available_timezones())) if "/" in name else "name a city, as in `Europe/London`"
        raise Fault(f"`{name}` is not a time zone", hint) from None


def moment(text: str, timezone: str) -> datetime:
    """The start of that day, or that time, in the course's zone."""
    try:
        if not _DATE.fullmatch(text):
            raise ValueError
        when = datetime.fromisoformat(text)
        if not 1970 < when.year < 9999:
            raise ValueError
    except ValueError:
        cause = "can be read in more than one way" if re.match(r"\d\d?[-/.]\d\d?[-/.]", text) else "is not a date"
        raise Fault(f"`{text}` {cause}", "write year-month-day, as in 2027-03-01 or 2027-03-01 17:00") from None
    if when.tzinfo:
        return when
    when = when.replace(tzinfo=zone(timezone))
    if len(text) > 10 and when.utcoffset() != when.replace(fold=1).utcoffset():
        raise Fault(f"the clocks change at `{text}` in {timezone}", "choose another time, or add its offset: +01:00")
    return when
