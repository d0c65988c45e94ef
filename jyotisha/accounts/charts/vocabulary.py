"""Translated names for the engine's numbers and keys. They are lazy: call `str` where real text is needed."""

from django.utils.translation import gettext, pgettext_lazy

from jyotisha.astro.conventions import Ayanamsa, Conventions, Node

BODY_NAMES = (
    pgettext_lazy("body", "Ascendant"),
    pgettext_lazy("body", "Sun"),
    pgettext_lazy("body", "Moon"),
    pgettext_lazy("body", "Mars"),
    pgettext_lazy("body", "Mercury"),
    pgettext_lazy("body", "Jupiter"),
    pgettext_lazy("body", "Venus"),
    pgettext_lazy("body", "Saturn"),
    pgettext_lazy("body", "Rahu"),
    pgettext_lazy("body", "Ketu"),
)
BODY_ABBREVIATIONS = (
    pgettext_lazy("body abbreviation", "As"),
    pgettext_lazy("body abbreviation", "Su"),
    pgettext_lazy("body abbreviation", "Mo"),
    pgettext_lazy("body abbreviation", "Ma"),
    pgettext_lazy("body abbreviation", "Me"),
    pgettext_lazy("body abbreviation", "Ju"),
    pgettext_lazy("body abbreviation", "Ve"),
    pgettext_lazy("body abbreviation", "Sa"),
    pgettext_lazy("body abbreviation", "Ra"),
    pgettext_lazy("body abbreviation", "Ke"),
)
SIGN_NAMES = (
    pgettext_lazy("sign", "Aries"),
    pgettext_lazy("sign", "Taurus"),
    pgettext_lazy("sign", "Gemini"),
    pgettext_lazy("sign", "Cancer"),
    pgettext_lazy("sign", "Leo"),
    pgettext_lazy("sign", "Virgo"),
    pgettext_lazy("sign", "Libra"),
    pgettext_lazy("sign", "Scorpio"),
    pgettext_lazy("sign", "Sagittarius"),
    pgettext_lazy("sign", "Capricorn"),
    pgettext_lazy("sign", "Aquarius"),
    pgettext_lazy("sign", "Pisces"),
)
SIGN_ABBREVIATIONS = (
    pgettext_lazy("sign abbreviation", "Ari"),
    pgettext_lazy("sign abbreviation", "Tau"),
    pgettext_lazy("sign abbreviation", "Gem"),
    pgettext_lazy("sign abbreviation", "Can"),
    pgettext_lazy("sign abbreviation", "Leo"),
    pgettext_lazy("sign abbreviation", "Vir"),
    pgettext_lazy("sign abbreviation", "Lib"),
    pgettext_lazy("sign abbreviation", "Sco"),
    pgettext_lazy("sign abbreviation", "Sag"),
    pgettext_lazy("sign abbreviation", "Cap"),
    pgettext_lazy("sign abbreviation", "Aqu"),
    pgettext_lazy("sign abbreviation", "Pis"),
)
NAKSHATRA_NAMES = (
    pgettext_lazy("nakshatra", "Ashwini"),
    pgettext_lazy("nakshatra", "Bharani"),
    pgettext_lazy("nakshatra", "Krittika"),
    pgettext_lazy("nakshatra", "Rohini"),
    pgettext_lazy("nakshatra", "Mrigashira"),
    pgettext_lazy("nakshatra", "Ardra"),
    pgettext_lazy("nakshatra", "Punarvasu"),
    pgettext_lazy("nakshatra", "Pushya"),
    pgettext_lazy("nakshatra", "Ashlesha"),
    pgettext_lazy("nakshatra", "Magha"),
    pgettext_lazy("nakshatra", "Purva Phalguni"),
    pgettext_lazy("nakshatra", "Uttara Phalguni"),
    pgettext_lazy("nakshatra", "Hasta"),
    pgettext_lazy("nakshatra", "Chitra"),
    pgettext_lazy("nakshatra", "Swati"),
    pgettext_lazy("nakshatra", "Vishakha"),
    pgettext_lazy("nakshatra", "Anuradha"),
    pgettext_lazy("nakshatra", "Jyeshtha"),
    pgettext_lazy("nakshatra", "Mula"),
    pgettext_lazy("nakshatra", "Purva Ashadha"),
    pgettext_lazy("nakshatra", "Uttara Ashadha"),
    pgettext_lazy("nakshatra", "Shravana"),
    pgettext_lazy("nakshatra", "Dhanishta"),
    pgettext_lazy("nakshatra", "Shatabhisha"),
    pgettext_lazy("nakshatra", "Purva Bhadrapada"),
    pgettext_lazy("nakshatra", "Uttara Bhadrapada"),
    pgettext_lazy("nakshatra", "Revati"),
)
KARAKA_NAMES = (
    pgettext_lazy("karaka", "Atmakaraka"),
    pgettext_lazy("karaka", "Amatyakaraka"),
    pgettext_lazy("karaka", "Bhratrikaraka"),
    pgettext_lazy("karaka", "Matrikaraka"),
    pgettext_lazy("karaka", "Putrakaraka"),
    pgettext_lazy("karaka", "Gnatikaraka"),
    pgettext_lazy("karaka", "Darakaraka"),
)
DASHA_LEVEL_NAMES = {
    1: pgettext_lazy("dasha level", "Mahadasha"),
    2: pgettext_lazy("dasha level", "Antardasha"),
    3: pgettext_lazy("dasha level", "Pratyantardasha"),
}
DIGNITY_NAMES = {
    "exalted": pgettext_lazy("dignity", "exalted"),
    "moolatrikona": pgettext_lazy("dignity", "moolatrikona"),
    "own": pgettext_lazy("dignity", "own sign"),
    "friend": pgettext_lazy("dignity", "friend's sign"),
    "neutral": pgettext_lazy("dignity", "neutral sign"),
    "enemy": pgettext_lazy("dignity", "enemy's sign"),
    "debilitated": pgettext_lazy("dignity", "debilitated"),
}
NATURE_NAMES = {
    "yogakaraka": pgettext_lazy("functional nature", "yogakaraka"),
    "benefic": pgettext_lazy("functional nature", "functional benefic"),
    "neutral": pgettext_lazy("functional nature", "functionally neutral"),
    "malefic": pgettext_lazy("functional nature", "functional malefic"),
}
SADE_SATI_PHASE_NAMES = {
    "rising": pgettext_lazy("Sade Sati", "first phase"),
    "peak": pgettext_lazy("Sade Sati", "peak phase"),
    "setting": pgettext_lazy("Sade Sati", "last phase"),
}
DIVISION_NAMES = {
    1: pgettext_lazy("division", "Rashi"),
    2: pgettext_lazy("division", "Hora"),
    3: pgettext_lazy("division", "Drekkana"),
    4: pgettext_lazy("division", "Chaturthamsha"),
    7: pgettext_lazy("division", "Saptamsha"),
    9: pgettext_lazy("division", "Navamsha"),
    10: pgettext_lazy("division", "Dashamsha"),
    11: pgettext_lazy("division", "Rudramsha"),
    12: pgettext_lazy("division", "Dwadashamsha"),
    16: pgettext_lazy("division", "Shodashamsha"),
    20: pgettext_lazy("division", "Vimshamsha"),
    24: pgettext_lazy("division", "Chaturvimshamsha"),
    27: pgettext_lazy("division", "Bhamsha"),
    30: pgettext_lazy("division", "Trimshamsha"),
    40: pgettext_lazy("division", "Khavedamsha"),
    45: pgettext_lazy("division", "Akshavedamsha"),
    60: pgettext_lazy("division", "Shashtyamsha"),
}
DIVISION_SUBJECTS = {
    1: pgettext_lazy("division subject", "life as a whole"),
    2: pgettext_lazy("division subject", "wealth"),
    3: pgettext_lazy("division subject", "siblings"),
    4: pgettext_lazy("division subject", "home and property"),
    7: pgettext_lazy("division subject", "children"),
    9: pgettext_lazy("division subject", "marriage"),
    10: pgettext_lazy("division subject", "career"),
    11: pgettext_lazy("division subject", "gains"),
    12: pgettext_lazy("division subject", "parents"),
    16: pgettext_lazy("division subject", "comforts and vehicles"),
    20: pgettext_lazy("division subject", "spiritual life"),
    24: pgettext_lazy("division subject", "education"),
    27: pgettext_lazy("division subject", "strengths and weaknesses"),
    30: pgettext_lazy("division subject", "troubles"),
    40: pgettext_lazy("division subject", "the mother's line"),
    45: pgettext_lazy("division subject", "the father's line"),
    60: pgettext_lazy("division subject", "past karma"),
}
YOGA_NAMES = {
    "ruchaka": pgettext_lazy("yoga", "Ruchaka yoga"),
    "bhadra": pgettext_lazy("yoga", "Bhadra yoga"),
    "hamsa": pgettext_lazy("yoga", "Hamsa yoga"),
    "malavya": pgettext_lazy("yoga", "Malavya yoga"),
    "shasha": pgettext_lazy("yoga", "Shasha yoga"),
    "gaja_kesari": pgettext_lazy("yoga", "Gaja Kesari yoga"),
    "budha_aditya": pgettext_lazy("yoga", "Budha-Aditya yoga"),
    "chandra_mangala": pgettext_lazy("yoga", "Chandra-Mangala yoga"),
    "guru_chandala": pgettext_lazy("yoga", "Guru Chandala yoga"),
    "sunapha": pgettext_lazy("yoga", "Sunapha yoga"),
    "anapha": pgettext_lazy("yoga", "Anapha yoga"),
    "durudhara": pgettext_lazy("yoga", "Durudhara yoga"),
    "kemadruma": pgettext_lazy("yoga", "Kemadruma yoga"),
    "adhi": pgettext_lazy("yoga", "Adhi yoga"),
    "raja": pgettext_lazy("yoga", "Raja yoga"),
    "dhana": pgettext_lazy("yoga", "Dhana yoga"),
    "viparita_raja": pgettext_lazy("yoga", "Viparita Raja yoga"),
    "neecha_bhanga": pgettext_lazy("yoga", "Neecha Bhanga yoga"),
    "parivartana": pgettext_lazy("yoga", "Parivartana yoga"),
    "kala_sarpa": pgettext_lazy("yoga", "Kala Sarpa yoga"),
}

AYANAMSA_NAMES = {
    Ayanamsa.LAHIRI: pgettext_lazy("ayanamsa", "Lahiri"),
    Ayanamsa.RAMAN: pgettext_lazy("ayanamsa", "Raman"),
    Ayanamsa.KP: pgettext_lazy("ayanamsa", "KP"),
    Ayanamsa.TRUE_CHITRA: pgettext_lazy("ayanamsa", "True Chitra"),
}
NODE_NAMES = {Node.MEAN: pgettext_lazy("node", "mean node"), Node.TRUE: pgettext_lazy("node", "true node")}


def conventions_name(conventions: Conventions) -> str:
    names = {"ayanamsa": AYANAMSA_NAMES[conventions.ayanamsa], "node": NODE_NAMES[conventions.node]}
    return gettext("%(ayanamsa)s ayanamsa, %(node)s") % names


LIMB_NAMES = (
    pgettext_lazy("panchanga", "Vara (weekday)"),
    pgettext_lazy("panchanga", "Tithi (lunar day)"),
    pgettext_lazy("panchanga", "Karana (half of it)"),
    pgettext_lazy("panchanga", "Nakshatra"),
    pgettext_lazy("panchanga", "Yoga of Sun and Moon"),
)
SHADBALA_PART_NAMES = (
    pgettext_lazy("shadbala", "Sthana"),
    pgettext_lazy("shadbala", "Dig"),
    pgettext_lazy("shadbala", "Kala"),
    pgettext_lazy("shadbala", "Cheshta"),
    pgettext_lazy("shadbala", "Naisargika"),
    pgettext_lazy("shadbala", "Drik"),
)
