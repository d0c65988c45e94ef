"""Where instants fall in the day that runs from sunrise to sunrise, from the Sun's hour angle.

At middle latitudes it is within a minute or so of the search in `sun`, and costs almost nothing.
"""

import numpy as np

from jyotisha.astro.ephemeris import Sky
from jyotisha.astro.zodiac import Floats, Ints

_HORIZON = np.radians(-50 / 60)  # the Sun's centre, when refraction lifts its upper edge into view


class SolarDay:
    """Angles are in degrees, 15 to the hour. A polar day or night is taken to run from six to six."""

    def __init__(self, jd: Floats, sky: Sky, lat: float, lon: float) -> None:
        sun, tilt, north = np.radians(sky.planets[0] + sky.true_ayanamsa), np.radians(sky.obliquity), np.radians(lat)
        ascension = np.degrees(np.arctan2(np.sin(sun) * np.cos(tilt), np.cos(sun)))
        declination = np.arcsin(np.sin(sun) * np.sin(tilt))
        cosine = (np.sin(_HORIZON) - np.sin(north) * np.sin(declination)) / (np.cos(north) * np.cos(declination))
        self.after_noon: Floats = (sky.sidereal_time + lon - ascension + 180) % 360 - 180
        self.daylight: Floats = 2 * np.degrees(np.arccos(cosine * (abs(cosine) < 1)))
        self.since_sunrise: Floats = (self.after_noon + self.daylight / 2) % 360
        # The Julian day number of the local date on which the Sun last rose.
        self.number: Ints = np.rint(jd + (self.daylight / 2 - self.since_sunrise + lon) / 360).astype(np.int64)

    @property
    def third(self) -> Ints:
        """0 to 2 through the daylight, and 3 to 5 through the night."""
        night = self.since_sunrise - self.daylight
        return (3 + 3 * night / np.where(night < 0, self.daylight, 360 - self.daylight)).astype(np.int64)
