"""The names and fixed tables that every other module indexes."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

BODIES = ("Lagna", "Sun", "Moon", "Mars", "Mercury", "Jupiter", "Venus", "Saturn", "Rahu", "Ketu")
LAGNA, SUN, MOON, MARS, MERCURY, JUPITER, VENUS, SATURN, RAHU, KETU = range(10)
PLANETS = range(SUN, KETU + 1)
SEVEN_PLANETS = range(SUN, SATURN + 1)
STARRY_PLANETS = range(MARS, SATURN + 1)

SIGNS = (
    "Aries", "Taurus", "Gemini", "Cancer", "Leo", "Virgo",
    "Libra", "Scorpio", "Sagittarius", "Capricorn", "Aquarius", "Pisces",
)  # fmt: skip
NAKSHATRAS = (
    "Ashwini", "Bharani", "Krittika", "Rohini", "Mrigashira", "Ardra", "Punarvasu", "Pushya", "Ashlesha",
    "Magha", "Purva Phalguni", "Uttara Phalguni", "Hasta", "Chitra", "Swati", "Vishakha", "Anuradha", "Jyeshtha",
    "Mula", "Purva Ashadha", "Uttara Ashadha", "Shravana", "Dhanishta", "Shatabhisha", "Purva Bhadrapada",
    "Uttara Bhadrapada", "Revati",
)  # fmt: skip

# By sign. The nodes' shares in Scorpio and Aquarius are in `lords`.
OWNER = np.array([MARS, VENUS, MERCURY, MOON, SUN, MERCURY, VENUS, MARS, JUPITER, SATURN, SATURN, JUPITER])
# By body; the Lagna is exalted nowhere.
EXALTATION = np.array([-1, 0, 1, 9, 5, 3, 11, 6, 2, 8])
DEBILITATION = np.where(EXALTATION < 0, -1, (EXALTATION + 6) % 12)


def sign_of(longitudes: Floats) -> Ints:
    return np.floor(longitudes / 30).astype(np.int64) % 12


def house_of(signs: Ints | int, first_sign: Ints | int) -> Ints:
    """Whole-sign houses, 1 to 12, counted from `first_sign`."""
    return (np.asarray(signs) - first_sign) % 12 + 1


def as_rows(table: NDArray, like: NDArray) -> NDArray:
    """A table of `(rows,)`, shaped to broadcast against `like` of `(any, ...)`."""
    return table.reshape(-1, *[1] * (like.ndim - 1))


def pick(rows: NDArray, row: Ints) -> NDArray:
    """From `rows` of `(n, ...)`, the row that each instant names; `row` is `(...)` or `(m, ...)`."""
    return rows[(row, *np.indices(rows.shape[1:], sparse=True))]
