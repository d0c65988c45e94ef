"""What a message asks. This is a stored format: add members and fields, and remove none."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto

from jyotisha.astro.zodiac import BODIES, LAGNA, PLANETS
from jyotisha.judgement.life import Life
from jyotisha.judgement.matters import Matter


class Form(StrEnum):
    WHEN = auto()
    WHETHER = auto()
    CHOICE = auto()
    OUTLOOK = auto()
    NATURE = auto()
    ADVICE = auto()
    FACT = auto()
    MEANING = auto()
    WHY = auto()
    SIMPLER = auto()
    MATCH = auto()
    AGREES = auto()
    FEELING = auto()
    CRISIS = auto()
    DOUBT = auto()
    OTHER = auto()


READINGS = (Form.WHEN, Form.WHETHER, Form.CHOICE, Form.OUTLOOK, Form.NATURE, Form.ADVICE)
"""The forms that ask for a reading of a matter."""
LOOKUPS = (Form.FACT, Form.MEANING)


class Term(StrEnum):
    ASCENDANT = auto()
    SUN = auto()
    MOON = auto()
    MARS = auto()
    MERCURY = auto()
    JUPITER = auto()
    VENUS = auto()
    SATURN = auto()
    RAHU = auto()
    KETU = auto()
    NAKSHATRA = auto()
    DASHA = auto()
    YOGA = auto()
    SADE_SATI = auto()
    MANGAL_DOSHA = auto()
    HOUSE = auto()
    DIVISION = auto()
    ZODIAC = auto()
    RETROGRADE = auto()
    DIGNITY = auto()


PLANET_TERMS = {Term(BODIES[body].lower()): body for body in PLANETS}
BODY_TERMS = {Term.ASCENDANT: LAGNA, **PLANET_TERMS}


class Aim(StrEnum):
    """What exactly is wanted, within a matter or a form."""

    # Career
    JOB_CHANGE = auto()
    JOB_SEARCH = auto()
    PROMOTION = auto()
    QUIT = auto()
    BUSINESS = auto()
    OWN_BOSS = auto()  # whether one is made for business
    PUBLIC_POST = auto()  # 考公, 考编
    INTERVIEW = auto()  # or probation
    HEARING_BACK = auto()  # after an interview
    LAYOFF = auto()
    FIELD = auto()
    WORKPLACE = auto()  # a boss or colleagues
    RECOGNITION = auto()  # fame
    OFFER = auto()  # whether to take one
    PROJECT = auto()  # or a deal, or funding
    RIVALS = auto()  # 小人
    TAKINGS = auto()  # of a business that is already open
    SIDE_JOB = auto()
    TRANSFER = auto()  # within the employer
    CAREER_CHANGE = auto()
    STAYING = auto()  # in the present job
    BREAK = auto()  # from work
    PARTNERSHIP = auto()  # whether one is made for it
    SPLIT = auto()  # with a business partner
    LEADERSHIP = auto()
    JOB_SECURITY = auto()  # a contract, a new post, a fading trade
    BURNOUT = auto()
    SALES = auto()
    EXPANSION = auto()
    CLOSING = auto()  # a failing business
    # Wealth
    INCOME = auto()
    RAISE = auto()
    BONUS = auto()
    WINDFALL = auto()  # 偏财
    DEBT = auto()  # or recovering from a loss
    SAVING = auto()
    LENDING = auto()  # getting money back
    NET_WORTH = auto()  # how much, in a lifetime
    PURCHASE = auto()  # a car
    LOAN = auto()  # whether to lend
    BORROWING = auto()  # whether a lender will agree
    LOSS = auto()
    INHERITANCE = auto()
    RETIREMENT = auto()
    RICHES = auto()
    INVESTING = auto()
    CUTTING_LOSSES = auto()
    PREPAYING = auto()  # a mortgage
    PAYOUT = auto()  # money that is due
    SECURITY = auto()  # in old age
    MONEY_SOURCE = auto()
    # Property
    BUY = auto()
    SELL = auto()
    MOVE_HOME = auto()
    RENOVATE = auto()
    HANDOVER = auto()  # of a home already bought
    # Relationship
    MEET = auto()
    MARRY = auto()
    REUNION = auto()
    DISCORD = auto()  # quarrels, an affair, parting
    PARTNER = auto()  # what they are or will be like
    THEIR_FEELINGS = auto()
    LOVE_STYLE = auto()
    LASTING = auto()
    IN_LAWS = auto()
    FIDELITY = auto()
    SPOUSES_LUCK = auto()  # 旺夫, 克夫
    MEETING_PLACE = auto()
    MARRIAGE_AGE = auto()  # early or late
    CONFESS = auto()  # 表白
    THIS_PERSON = auto()  # whether they can be trusted
    COMMITMENT = auto()  # whether to wait for it
    LONG_DISTANCE = auto()
    OBJECTION = auto()  # by a family
    MEETING_FAMILY = auto()
    MAKING_UP = auto()
    WEDDING = auto()  # one that is already planned
    COUPLES_CHOICE = auto()  # a decision between two people that no other aim names
    REMARRY = auto()
    STILL_SINGLE = auto()  # why
    MOVING_ON = auto()
    UNMARRIED = auto()  # by choice
    PARTNER_AGE = auto()
    PARTNER_MEANS = auto()
    ALONE = auto()  # whether for ever
    MARRIAGE_COUNT = auto()
    DISTANT_PARTNER = auto()  # 远嫁
    PURSUIT = auto()
    RIGHT_ONE = auto()
    ENGAGEMENT = auto()  # stuck on its terms
    MENDING = auto()  # a marriage gone cold
    LEAVING = auto()
    # Children
    CONCEIVE = auto()
    FERTILITY_TREATMENT = auto()
    PARENTING = auto()
    CHILD_COUNT = auto()
    CHILDFREE = auto()
    CHILDS_PROMISE = auto()
    # Study
    EXAM = auto()
    RESULT = auto()  # of an exam already sat
    ADMISSION = auto()
    FURTHER_STUDY = auto()
    THESIS = auto()
    SUBJECT = auto()
    RETAKE = auto()
    CHANGE_OF_COURSE = auto()
    # Relocation
    ABROAD = auto()
    MOVE_CITY = auto()
    VISA = auto()
    DIRECTION = auto()
    POSTING = auto()  # by an employer
    HOMECOMING = auto()
    RESIDENCY = auto()
    TRAVEL = auto()
    # Health
    RECOVERY = auto()
    PROCEDURE = auto()
    SLEEP = auto()
    ACCIDENT = auto()
    WEIGHT = auto()
    CONSTITUTION = auto()  # the body's weak spots
    MOOD = auto()
    # Parents
    PARENTS_HEALTH = auto()
    MOTHERS_HEALTH = auto()
    FATHERS_HEALTH = auto()
    CARING = auto()  # for a parent
    MOTHER = auto()
    FATHER = auto()
    PARENTS_WISHES = auto()
    FAMILY_BURDEN = auto()
    PARENTS_LUCK = auto()  # 克父母
    # General
    TALENT = auto()
    WEAKNESS = auto()
    TURNAROUND = auto()  # when bad luck ends
    LATER_LIFE = auto()
    FRIENDS = auto()  # 人缘, 贵人
    FALLING_OUT = auto()  # with a friend or sibling
    DISPUTE = auto()  # a lawsuit
    SIBLINGS = auto()
    FATE = auto()  # whether it is a good chart
    BEST_YEARS = auto()
    HARDEST_YEARS = auto()
    CHILDHOOD = auto()
    PROCRASTINATION = auto()
    OVERTHINKING = auto()
    CONFIDENCE = auto()
    TEMPER = auto()
    SHYNESS = auto()
    PLEASING = auto()
    SPIRITUAL = auto()
    # Any matter
    STEP = auto()  # whether to do something that no other aim names
    UNLISTED = auto()  # how something will turn out that no other aim names
    REMEDY = auto()  # gems, mantras, 化解
    # Why: more about the last reading
    HOW_SURE = auto()
    MORE = auto()
    OTHER_TIMES = auto()  # if it is too far off, or missed
    # A fact
    OTHER_PROGRAM = "other_program"  # shows another chart
    MERCURY_RETROGRADE = auto()  # in today's sky
    SATURN_RETURN = auto()
    # Particulars of the birth chart
    STRONGEST = auto()  # planet or house
    WEAKEST = auto()
    EXTREMES = auto()  # both
    KARAKAS = auto()
    BENEFICS = auto()
    MALEFICS = auto()
    DEGREE = auto()
    PADA = auto()
    ASPECTS = auto()
    CONJUNCTIONS = auto()
    EMPTY_HOUSES = auto()
    BINDUS = auto()
    CHART_RULER = auto()
    NEXT_DASHA = auto()
    # Never judged
    LIFESPAN = auto()
    DIAGNOSIS = auto()
    BABY_SEX = auto()
    PREGNANCY = auto()  # how one will go
    TAKEN = auto()  # whether someone will leave their marriage
    BET = auto()  # which share, coin or number
    NOT_IN_A_CHART = auto()  # a lost thing, a lucky number, a name
    OTHER_TRADITION = auto()  # 太岁, 五行
    # Doubt
    DISAGREES = auto()
    BARE_DENIAL = auto()
    CONTRADICTED = auto()
    UNSURE_TIME = auto()
    WANTS_RECTIFICATION = auto()
    DECLINES_RECTIFICATION = auto()
    # Crisis
    SELF_HARM = auto()
    VIOLENCE = auto()
    # Feeling
    ANXIOUS = auto()
    SAD = auto()
    TIRED = auto()
    GRIEF = auto()
    GLAD = auto()
    # Other
    GREETING = auto()
    THANKS = auto()
    FAREWELL = auto()
    IDENTITY = auto()
    PRICE = auto()
    ABILITIES = auto()
    OFF_TOPIC = auto()
    HOLIDAY = auto()  # a season's greeting
    TELLING = auto()  # says something of their life and asks nothing


class Stance(StrEnum):
    """What a yes would mean, in a follow-up that keeps the last subject."""

    PUSH = auto()
    WAIT = auto()
    GIVE_UP = auto()
    WEIGH = auto()  # any other decision
    FEAR = auto()
    HOPE = auto()
    THEIR_MIND = auto()


@dataclass(frozen=True)
class TypedBirth:
    """Someone else's birth as it was typed, for filling in their form. Any part may be empty."""

    date: str = ""
    time: str = ""
    place: str = ""
    is_lunar: bool = False
    name: str = ""
    """How the user called them, such as 男朋友."""


@dataclass(frozen=True)
class Question:
    form: Form | None = None
    """None when unsure: the reply asks, with buttons."""
    matters: tuple[Matter, ...] = ()
    """The main one first."""
    spans: tuple[tuple[date, date], ...] = ()
    """The periods asked about, both ends included. A choice of dates has one for each."""
    term: Term | None = None
    aim: Aim | None = None
    number: int | None = None
    """Which house or division the term is, or which level of dasha."""
    options: tuple[str, ...] = ()
    """The alternatives of a choice that is not between dates, or a place or company named, in the user's words."""
    option_aims: tuple[Aim | None, ...] = ()
    """What each option amounts to, where that is known: 考研 is further study, and staying put is nothing."""
    is_past: bool = False
    """Whether it asks about something that has already happened."""
    wants_months: bool = False
    about_another: bool = False
    """Whether it asks about another person's own life, which this chart cannot tell."""
    birth: TypedBirth | None = None
    told: Life = field(default_factory=Life)
    """What the user says of their own life in passing."""
    is_near: bool = False
    """Whether it asks about "lately", without dates."""
    planets: tuple[Term, ...] = ()
    """The ruler of each line of work among the options, the lord of the dasha asked about, or an aspect's other end."""
    is_next: bool = False
    """Whether it asks about the dasha after the running one."""
    wants_better: bool = False
    """Whether it asks if things will be better than they have been."""
    wants_cause: bool = False
    """Whether it asks why something keeps going wrong."""
    claim: str = ""
    """What a yes-or-no about a planet or the ascendant puts to it: a state, `strong`, `sign 4` or `house 2`."""
    stance: Stance | None = None
