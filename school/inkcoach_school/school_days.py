"""Days as a class lives them. The records keep UTC; every date that is shown or counted is in the class's zone."""

from datetime import UTC, date, datetime, time

import pytz
from tzlocal import get_localzone_name

from inkcoach_school.tables.base import now
from inkcoach_school.tables.people import Classroom


def is_zone(name: str) -> bool:
    return name in pytz.all_timezones_set


def servers_zone() -> str:
    name = get_localzone_name()
    return name if is_zone(name) else "UTC"


def zone_of(classroom: Classroom) -> str:
    return classroom.time_zone or servers_zone()


def zone_choices(classroom: Classroom) -> list[str]:
    """Browsers report some zones by an older name, which the usual list lacks."""
    return sorted({*pytz.common_timezones, zone_of(classroom)})


def day_of(stored: datetime, classroom: Classroom) -> date:
    return stored.replace(tzinfo=UTC).astimezone(pytz.timezone(zone_of(classroom))).date()


def today(classroom: Classroom) -> date:
    return day_of(now(), classroom)


def start_of(day: date, classroom: Classroom) -> datetime:
    """The day's first moment, as the records keep times."""
    midnight: datetime = pytz.timezone(zone_of(classroom)).localize(datetime.combine(day, time()))
    return midnight.astimezone(UTC).replace(tzinfo=None)
