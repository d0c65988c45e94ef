"""Why a typed date or time was not read: one fixed sentence a cause, so that pages can translate them."""

UNREADABLE_DATE = "Give the year, month and day, such as 1990-05-03."
NO_SUCH_MONTH = "There is no such month."
NO_SUCH_DAY = "That month has no such day."
NO_SUCH_LEAP_MONTH = "That lunar year has no such leap month."
NO_SUCH_LUNAR_DAY = "That lunar month has no such day."
LOOKS_LUNAR = "This is a lunar date, but the Gregorian calendar is selected."
LOOKS_GREGORIAN = "This is a Gregorian date, but the lunar calendar is selected."
YEAR_NAME_DIFFERS = "The year's number and its stem and branch do not agree."
SEVERAL_READINGS = "This date can be read in more than one way."
BEFORE_1900 = "Dates before 1900 are not supported."
AFTER_TODAY = "That date is in the future."

UNREADABLE_TIME = "Give the hour and minute, such as 15:30 or 3:30 pm."
NO_SUCH_TIME = "Hours run from 0 to 23, and minutes and seconds from 0 to 59."
HOUR_CONTRADICTS_PERIOD = "The hour does not fit the part of the day given with it."
WHICH_MIDNIGHT = "Around midnight it is unclear which day is meant. Use the 24-hour clock, such as 00:30 or 24:00."
NOON_OR_MIDNIGHT = "This could be near noon or near midnight. Use the 24-hour clock, such as 12:30 or 00:30."

UNKNOWN_ZONE = "There is no time zone of that name."
ZONE_NOT_IN_USE = (
    "The time zone given with the time was not in use there on that date. Leave it out, or write it like UTC+8."
)
REPEATED_TIME = "The clocks were put back that day, so this time occurred twice."
SKIPPED_TIME = "The clocks were put forward that day, so this time did not occur."

NO_DATE = "No definite date was given."
NEEDS_YEAR = "The year is missing."
NEEDS_ANCHOR = "This counts from another event whose date is not known well enough."
OPEN_ENDED = "This says only before or after when it happened."
SEVERAL_DATES = "More than one date was given."
BACKWARD_RANGE = "This period ends before it starts."
BEFORE_BIRTH = "That date is before the birth."
