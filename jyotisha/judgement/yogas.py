"""What each yoga is worth, and how common it is."""

# The share of random charts that have it. `jyotisha benchmark judgement` measures them again.
SHARES = {
    "ruchaka": 0.07,
    "bhadra": 0.05,
    "hamsa": 0.08,
    "malavya": 0.09,
    "shasha": 0.09,
    "gaja_kesari": 0.34,
    "budha_aditya": 0.52,
    "chandra_mangala": 0.08,
    "guru_chandala": 0.08,
    "sunapha": 0.22,
    "anapha": 0.22,
    "durudhara": 0.12,
    "kemadruma": 0.04,
    "adhi": 0.05,
    "raja": 0.86,
    "dhana": 0.7,
    "viparita_raja": 0.51,
    "neecha_bhanga": 0.37,
    "parivartana": 0.38,
    "kala_sarpa": 0.07,
}

# Its effect if no other chart had it.
WORTH = {
    **dict.fromkeys(("ruchaka", "bhadra", "hamsa", "malavya", "shasha"), 1.3),
    "gaja_kesari": 1.0,
    "budha_aditya": 0.6,
    "chandra_mangala": 0.8,
    "guru_chandala": -0.8,
    "sunapha": 0.5,
    "anapha": 0.5,
    "durudhara": 0.6,
    "kemadruma": -0.9,
    "adhi": 1.1,
    "raja": 1.5,
    "dhana": 1.4,
    "viparita_raja": 0.6,
    "neecha_bhanga": 0.6,
    "parivartana": 0.7,
    "kala_sarpa": -0.6,
}

FROM_THE_ASCENDANT = (
    *("ruchaka", "bhadra", "hamsa", "malavya", "shasha"),
    *("raja", "dhana", "viparita_raja", "neecha_bhanga"),
)
# Nearly any planet can take part in these, so that taking part ties them to no one matter.
OF_THE_WHOLE_CHART = ("sunapha", "anapha", "durudhara", "kemadruma", "kala_sarpa", "viparita_raja", "neecha_bhanga")
