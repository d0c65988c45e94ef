"""The names that models use for bodies, signs, charts and nakshatras, as patterns over visible text."""

from jyotisha.language.claims.facts import LAGNA, NATAL, TRANSIT

BODIES = {
    LAGNA: "上升(?:星座|点|宫)?(?!期|空间|趋势|通道)|ascendant|asc|lagnam?|rising(?: sign)?",
    "Sun": "太阳(?:星座)?|sun(?: sign)?|surya|ravi",
    "Moon": "月亮(?:星座)?|月球|太阴|moon(?: sign)?|chandra",
    "Mars": "火星|mars|mangala?|kuja",
    "Mercury": "水星|mercury|budha?",
    "Jupiter": "木星|jupiter|guru|brihaspati",
    "Venus": "金星|venus|sh?ukra",
    "Saturn": "土星|saturn|sh?ani",
    "Rahu": "罗[睺喉侯候]星?|拉胡|北交点?|rahu|north node",
    "Ketu": "计都星?|南交点?|ketu|south node",
}

SIGNS = [
    "[白牡]羊[座宫]?|aries|mesha",
    "金牛[座宫]?|taurus|vrishabha",
    "双子[座宫]?|gemini|mithuna",
    "巨蟹[座宫]?|cancer|karka(?:ta)?",
    "狮子[座宫]?|leo|simha",
    "[处室]女[座宫]?|virgo|kanya",
    "天[秤平][座宫]?|libra|tula",
    "天蝎[座宫]?|scorpio|vrish?chika",
    "(?:射手|人马)[座宫]?|sagittarius|dhanus?",
    "(?:[摩魔]羯|山羊)[座宫]?|capricorn|makara",
    "[水宝]瓶[座宫]?|aquarius|kumbha",
    "双鱼[座宫]?|pisces|meena|mina",
]

NAMED_HOUSES = {"命": 1, "财帛": 2, "兄弟": 3, "田宅": 4, "子女": 5, "夫妻|婚姻|配偶|伴侣": 7, "事业|官禄": 10}

NAMED_CHARTS = {
    NATAL: "本命盘?|命盘|出生盘|主盘|natal(?:ly)?(?: chart)?|birth chart|rash?i chart|at birth",
    TRANSIT: "行运|过境|过运|流年|流运|transit(?:s|ing|ed)?|gochara?",
    "D2": "hora chart",
    "D3": "drekkana",
    "D4": "chaturthamsh?a",
    "D7": "saptamsh?a",
    "D9": "navamsh?a?|navamamsh?a",
    "D10": "dash?amsh?a|dash?amamsh?a",
    "D11": "rudramsh?a|ekadash?amsh?a",
    "D12": "dwadash?amsh?a|dvadash?amsh?a",
    "D16": "shodash?amsh?a",
    "D20": "vimsh?amsh?a",
    "D24": "chaturvimsh?amsh?a|siddhamsh?a",
    "D27": "bhamsh?a|saptavimsh?amsh?a",
    "D30": "trimsh?amsh?a",
    "D40": "khavedamsh?a",
    "D45": "akshavedamsh?a",
    "D60": "shash?tiamsh?a|shash?tyamsh?a",
}

NAKSHATRAS = [
    "娄宿|ash?[wv]ini",
    "胃宿|bharani",
    "昴宿|kritt?ika",
    "毕宿|rohini",
    "觜宿|mrigash?ir(?:sh)?a",
    "参宿|ardra",
    "井宿|punarvasu",
    "鬼宿|pushya",
    "柳宿|ash?lesh?a",
    "magha",
    "张宿|purva[ -]?phalguni",
    "翼宿|uttara[ -]?phalguni",
    "轸宿|hasta",
    "角宿|ch?itra",
    "亢宿|s[wv]ati",
    "氐宿|vish?akha",
    "房宿|anuradha",
    "心宿|jyesh?th?a",
    "尾宿|m(?:u|oo)la",
    "箕宿|purva[ -]?a?shadha",
    "斗宿|uttara[ -]?a?shadha",
    "女宿|sh?ravana",
    "虚宿|dhanish?th?a",
    "危宿|sh?atabhish?a[kj]?",
    "室宿|purva[ -]?bhadra(?:pada)?",
    "壁宿|uttara[ -]?bhadra(?:pada)?",
    "奎宿|revati",
]

# Level 0 is a period whose level is not said.
PERIOD_LEVELS = {
    3: "小小运|次次运|三级运|pratyantar(?:a|[ -]?dash?as?)?(?: period)?|sub-sub[ -]?periods?",
    2: (
        "小运|子运|副运|次运|中运|分运|antar(?:a|[ -]?dash?as?)?(?: period)?"
        "|bhukti|sub[ -]?(?:periods?|dash?a)|minor period"
    ),
    1: "大运|主运|大限|maha[ -]?dash?as?(?: period)?|(?:major|main) (?:period|dash?a)",
    0: "运期|周期|时期|dash?as?(?: period)?|periods?",
}

SIGN_RULERS = "Mars Venus Mercury Moon Sun Mercury Venus Mars Jupiter Saturn Saturn Jupiter".split()  # noqa: SIM905
EXALTATIONS = {
    "Sun": 0,
    "Moon": 1,
    "Mars": 9,
    "Mercury": 5,
    "Jupiter": 3,
    "Venus": 11,
    "Saturn": 6,
    "Rahu": 1,
    "Ketu": 7,
}
