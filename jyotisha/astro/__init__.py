"""The chart engine: NumPy and Skyfield, no Django.

Instants are Julian days (see `instants`). Every function takes one instant or an array of them, and the
instants' axes come last: a shape written `(10, ...)` is `(10,)` for one birth and `(10, 1440)` for a day of minutes.
Signs run from 0 (Aries) to 11, and rows of bodies follow `zodiac.BODIES`. Start from `chart.Chart`.
"""
