"""The names that models use for the things in a chart, as patterns over visible text."""

from jyotisha.language.claims.facts import NATAL, TRANSIT, TROPICAL

BIRTH = "birth"  # The natal chart, named by its moment.

BODIES = {
    "Sun": (
        "(?<![晒小像出])(?<!晒晒)太阳(?:星座|星(?!宿))?(?![穴光能]|底下|[升落][起山]|下山)"
        "|(?<!morning )(?<!some )(?<!under the )(?<!like the )sun(?: sign)?|surya|ravi"
    ),
    "Moon": "(?<!像)月亮(?:星座)?|月球|太阴星?|(?<!new )(?<!full )moon(?: sign)?|chandra(?! ?bala)",
    "Mars": "火星(?!子)|mars|mangala?|kuja",
    "Mercury": "水星|mercury|budha?",
    "Jupiter": "木星|jupiter|guru|brihaspati",
    "Venus": "金星|venus|sh?ukra",
    "Saturn": "土星|saturn|sh?ani",
    "Rahu": "罗[睺喉侯候]星?(?![时凶](?![期]))|拉胡|北交点?|rahu(?! ?kaa?l)|north node",
    "Ketu": "计都星?|南交点?|ketu|south node",
}
INITIALS = dict(zip("日月火水木金土罗计", ("太阳 月亮 火星 水星 木星 金星 土星 罗睺 计都").split(), strict=True))  # noqa: SIM905
KINDS_OF_BODY = {
    ("Jupiter", "Venus", "Mercury", "Moon"): "吉星(?![高照])|benefics?(?: planets?)?",
    ("Saturn", "Mars", "Rahu", "Ketu", "Sun"): "[凶煞]星|malefics?(?: planets?)?",
    tuple(BODIES): "(?:(?<=[没无])|(?<=没有)|(?<=任何))(?:行星|星体|星曜)|(?<=no )planets?",
}

SIGNS = [
    "[白牡]羊(?:星?座|宫)?|aries|mesha",
    "金牛(?:星?座|宫)?|taurus|vrishabha",
    "双子(?:星?座|宫)?|gemini|mithuna",
    "巨蟹(?:星?座|宫)?|cancer|karka(?:ta)?",
    "(?<![头只])狮子(?:星?座|宫)?|leo|simha",
    "[处室]女(?:星?座|宫)?|virgo|kanya",
    "天秤(?:星?座|宫)?|天平[座宫]|libra|tula",
    "天蝎(?:星?座|宫)?|scorpio|vrish?chika",
    "(?:射手|人马)(?:星?座|宫)?|sagittarius|dhanus?",
    "(?:[摩魔]羯|山羊)(?:星?座|宫)?|capricorn|makara",
    "[水宝]瓶(?:星?座|宫)?|aquarius|kumbha",
    "双鱼(?:星?座|宫)?|pisces|meena|mina",
]

# A name that the schools use for different houses may mean any of them.
NAMED_HOUSES = {
    (1,): ("命|自我", "self"),
    (2,): ("财帛", "speech|savings"),
    (2, 11): ("财富|钱财|金钱|财", "wealth|money|income"),
    (3,): ("兄弟|手足", "siblings|courage|communication"),
    (4,): ("田宅|家宅|母亲", "home|mother|property"),
    (2, 4): ("家庭", "family"),
    (4, 9): ("父母", "parents"),
    (5,): ("子女|恋爱", "children|romance|creativity"),
    (6,): ("奴仆|仆役|疾病", "service|enemies|daily work"),
    (6, 8): ("疾厄|健康", "health|illness"),
    (7,): ("夫妻|婚姻|配偶|伴侣", "marriage|partnerships?|relationships?|spouse"),
    (8,): ("转化", "transformation|secrets"),
    (9,): ("幸运|命运|福运", "fortune|luck|dharma"),
    (3, 7, 9, 12): ("迁移", "travel"),
    (10,): ("事业|官禄", "career|profession|vocation"),
    (11,): ("收益|收入|收获|交友|朋友", "gains|friends(?:hip)?"),
    (5, 9, 11): ("福德", "merit"),
    (12,): ("玄秘|损耗", "loss(?:es)?|liberation|solitude"),
}
GROUPS_OF_HOUSES = {
    (1, 4, 7, 10): "(?<!三)角宫|四正宫|kendras?(?: houses?)?|angular houses?|(?<=an )angle",
    (1, 5, 9): "三[角方合]宫|trikonas?(?: houses?)?|trinal houses?|(?<=in a )trine",
    (6, 8, 12): "凶宫|困难宫|dusthanas?(?: houses?)?",
    (3, 6, 10, 11): "成长宫|upachayas?(?: houses?)?",
}
GROUPS_OF_SIGNS = {
    (0, 4, 8): "火象星座|fire sign",
    (1, 5, 9): "土象星座|earth sign",
    (2, 6, 10): "风象星座|air sign",
    (3, 7, 11): "水象星座|water sign",
}

NAMED_CHARTS = {
    BIRTH: "出生(?:的?那一?[刻天晚]|的?时候?(?![间辰刻])|当[天时])|[出降]生[在于]|(?<=were )born|at (?:your )?birth",
    NATAL: "本命盘?(?!年)|原[局盘]|出生星?盘|主盘|natal(?:ly)?(?: chart)?|(?:birth|rash?i|main) chart",
    TRANSIT: "(?<![旅出])行运|过境|过运|流[年运月]|天上的|天空中的?|transit(?:s|ing|ed)?|gochara?|in the sky",
    TROPICAL: "西[方洋](?:占星|星座|的?算法)|西占|回归黄道|western(?: zodiac| astrology)?|tropical",
    "D2": "hora chart",
    "D3": "drekkana",
    "D4": "chaturthamsh?a",
    "D7": "saptamsh?a",
    "D9": "navamsh?a?|navamamsh?a|婚姻分盘|九宫盘|marriage chart",
    "D10": "dash?amsh?a|dash?amamsh?a|事业分?盘|career chart",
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
    "毕宿|罗[希西]尼|rohini",
    "觜宿|mrigash?ir(?:sh)?a",
    "参宿|ardra",
    "井宿|punarvasu",
    "鬼宿|pushya",
    "柳宿|ash?lesh?a",
    "magha|星宿(?=\\(magha)",
    "张宿|p(?:u|oo)rva[ -]?phalguni",
    "翼宿|uttara[ -]?phalguni",
    "轸宿|hasta",
    "角宿|ch?itra",
    "亢宿|s[wv]ati",
    "氐宿|vish?akha",
    "房宿|anuradha",
    "心宿|jyesh?th?a",
    "尾宿|m(?:u|oo)la",
    "箕宿|p(?:u|oo)rva[ -]?a?shadha",
    "斗宿|uttara[ -]?a?shadha",
    "女宿|sh?ravana?",
    "虚宿|dhanish?th?a",
    "危宿|sh?atabhish?a[kj]?",
    "室宿|p(?:u|oo)rva[ -]?bhadra(?:pada)?",
    "壁宿|uttara[ -]?bhadra(?:pada)?",
    "奎宿|revati",
]

# Level 0 is a period whose level is not said.
PERIOD_LEVELS = {
    3: "小小运|次次运|三级运|pratyantar(?:a|[ -]?dash?as?)?(?: period)?|sub-sub[ -]?periods?",
    2: (
        "小运|子运|副运|次运|中运|分运|[子小次副]周期|小限|antar(?:a|[ -]?dash?as?)?(?: period)?"
        "|bhukti|sub[ -]?(?:periods?|dash?a|cycle)|minor period"
    ),
    1: "大运|主运|大限|[大主]周期|maha[ -]?dash?as?(?: period)?|(?:major|main) (?:period|dash?a|cycle)",
    0: "运期|运程|周期|时期|(?:(?<=这[步段个])|(?<=那[步段个])|(?<=下一步))运(?![势气])|dash?as?(?: period)?|periods?",
}

# Saturn's named transits, by its houses from the natal Moon (or, for its return, from itself).
SATURN_TRANSITS = {
    ("Moon", 12, 1, 2): "(?:土星的?)?(?:七年半|7\\.5年)(?:大运|周期|时期)?|萨德萨[蒂提]|sa+de[ -]?sa+th?i(?: period)?",
    ("Moon", 8): "ashtama? sh?ani",
    ("Saturn", 1): "土星回归|saturn return",
}

_OWN = "(?:自己|自家|自身)(?:[主掌]管|守护)?的?"
CONDITIONS = {
    "unfallen": "落陷(?=[被得已]{0,2}[到了]?(?:化解|抵消|取消))",
    "dignified": "庙旺",
    "exalted": (
        "入旺|擢升|耀升|曜升|高升位|旺[位宫地]|(?<=[座宫])得?旺(?![盛季])|exalted|(?:sign of )?exaltation(?: sign)?"
    ),
    "debilitated": (
        "落陷|入陷|陷落|[陷弱]位|陷地|失势|debilitated|(?:sign of )?debilitation(?: sign)?|fallen"
        "|in (?:its )?fall(?! of| [0-9])"
    ),
    "own": (
        f"入庙|[庙本]位|本垣|守垣|归垣|{_OWN}(?:星座|地盘|领地|主场|王座|宝座|老家|宫位?|家里?(?![人庭]))"
        f"|{_OWN}(?=[白金双巨狮处天射摩水])(?!.[星人])"
        "|(?<=[在居回守坐落入到归])本[宫座]|(?:its |his |her |their )?own (?:sign|house|turf|ground"
        "|territory|domain)|home (?:turf|ground|sign)(?! for you)"
        "|(?<!feel )(?<!feels )at home(?= in (?!the [a-z]+ of)| t?here)|swakshetra"
    ),
    "moolatrikona": "本三角|根本位|m(?:u|oo)la[ -]?trikona",
    "friend": "(?:友星|朋友)的?(?:星座|地盘|家里)|友[宫座]|友好的?星座|(?:friend's|friendly) sign|sign of a friend",
    "enemy": (
        "(?:敌星|敌人|对头)的?(?:星座|地盘|家里)|敌[宫座]|敌对的?星座|(?:enemy(?:'s)?|unfriendly|hostile) sign"
        "|sign of an enemy"
    ),
    "neutral": "中[性立]的?星座|neutral sign",
    "retrograde": (
        "逆行|退行|往[回后]走|[倒逆]着[走行]|倒[行退](?![逆了])|retrograde|vakri"
        "|(?:moving|moves|walking|walks|running|runs|going|goes|travell?ing) (?:backwards?|in reverse)"
    ),
    "direct": "顺行|(?:(?<=turns )|(?<=goes )|(?<=stations ))direct",
    "combust": (
        "焦伤|燃烧(?=状态|[了的,。)|]|$)|(?:被太阳的?(?:光芒?)?)(?:灼伤|灼烧|燃烧|烧伤|焦伤|吞没|淹没|掩盖)"
        "|日焚|combust(?:ion)?|(?:burnt|burned|scorched)(?: up)? by the sun"
    ),
    "vargottama": "vargottama",
    "yogakaraka": "yoga ?karaka",
    "atmakaraka": "灵魂星|灵魂指示星|atma ?karaka|soul planet",
    "amatyakaraka": "amatya ?karaka",
    "darakaraka": "dara ?karaka",
    "empty": "空宫|(?<=是)空的|空着|空空如也|(?:(?<=is )|(?<=an )|(?<=stands )|(?<=your ))(?:empty|unoccupied)",
    "three planets": "(?<![这那])[三3]颗行?星|群星(?:[汇云齐]?[聚集])?|(?<!these )three planets|stellium",
    "four planets": "(?<![这那])[四4]颗行?星|(?<!these )four planets",
    "five planets": "(?<![这那])[五5]颗行?星|(?<!these )five planets",
}
# The conditions that are a house's, and how many planets each allows in it.
OCCUPANCIES = {
    "empty": range(1),
    "three planets": range(3, 10),
    "four planets": range(4, 10),
    "five planets": range(5, 10),
}

# A yoga's own name may stand alone. The others need a word for "yoga" after them.
YOGAS = {
    "ruchaka": ("ruchaka?", "火星伟人|鲁[查恰]卡"),
    "bhadra": ("", "bhadra|水星伟人|巴德拉|贤者"),
    "hamsa": ("hamsa|hansa", "木星伟人|天鹅|汉萨"),
    "malavya": ("malavya", "金星伟人|[玛马]拉维亚"),
    "shasha": ("sh?ash?a", "土星伟人|[沙萨][沙萨]"),
    "mahapurusha": ("(?:panch?a?[ -]?)?mahapurush?a?", "五?大?伟人|五大人"),
    "gaja_kesari": ("gaja?[ -]?kesh?ari", "象狮|狮象|大象狮子"),
    "budha_aditya": ("budha?[ -]?aditya", "日水|水日"),
    "chandra_mangala": ("chandra[ -]?mangala?", "月火|火月"),
    "guru_chandala": ("guru[ -]?chandaa?la?", "木罗"),
    "sunapha": ("sunapha", "月后伴星"),
    "anapha": ("anapha", "月前伴星"),
    "durudhara": ("durudhh?[au]ra", "双星夹月"),
    "kemadruma": ("kemadruma?", "孤月|月亮孤立"),
    "adhi": ("", "adhi|吉星照月"),
    "viparita_raja": ("vipa?r(?:i|ee)ta?(?: raja?)?", "逆转王者?|逆转|逆袭"),
    "neecha_bhanga": ("n(?:i|ee)cha?[ -]?bhanga?(?: raja?)?", "落陷化解|落陷取消"),
    "raja": ("", "raja?|王者|帝王|皇家|王"),
    "dhana": ("", "dhana?|财富(?!格局)|财富(?=格局[()”」])"),
    "parivartana": ("parivartana?", "互[容溶换]"),
    "kala_sarpa": ("kaa?la?[ -]?sarpa?(?: dosha?)?", "时蛇|[卡迦]拉萨[尔]?帕|蛇"),
    "mangal_dosha": ("火星煞|火星(?:缺陷|凶格|瑕疵)|(?:mangala?|kuja|mars)[ -]?dosha?|mangli[kc]", ""),
    # The engine does not look for these, so nobody can be told that they have one.
    "unknown": (
        "pitr[aiu] dosha?",
        "lakshmi|saraswati|amala|vasumati|parvata|kahala|chamara|sh?akata|sh?ankha|v[eoa]s[ih]+|ubhayachari|daridra"
        "|guru[ -]?mangala?|(?:shubha|papa)[ -]?kartari|sann?yasa?|mahabhagya|angaraka?|grahana?|吉祥天女?"
        "|拉克[什希]米|辩才天女?",
    ),
}
YOGA_WORD = "(?: ?yogas?|瑜伽|格局?|组合)"
YOGA_BODIES = {
    "ruchaka": ("Mars",),
    "bhadra": ("Mercury",),
    "hamsa": ("Jupiter",),
    "malavya": ("Venus",),
    "shasha": ("Saturn",),
    "gaja_kesari": ("Jupiter", "Moon"),
    "budha_aditya": ("Sun", "Mercury"),
    "chandra_mangala": ("Moon", "Mars"),
    "guru_chandala": ("Jupiter", "Rahu"),
}

KOOTAS = {
    "varna": "varna|志趣",
    "vashya": "vash?ya|吸引",
    "tara": "tara|星缘",
    "yoni": "yoni|亲密",
    "graha_maitri": "maitri|心意",
    "gana": "gana|性情",
    "bhakoot": "bhak(?:oo|u)ta?|家运",
    "nadi": "nadi|气脉",
}

SOMEONE_ELSE = (
    "(?:你的?)?(?:老公|老婆|先生|太太|丈夫|妻子|爱人|男朋?友|女朋?友|伴侣|另一半|对象|对方|男方|女方|孩子"
    "|儿子|女儿|宝宝"
    "|妈妈|母亲|爸爸|父亲)|(?<![其利吉])[他她](?![们人乡])|ta"
    "|(?:your |the )(?:partner|husband|wife|spouse|[bg][a-z]{2,3}friend|child|son|daughter|mother|father)|his|her"
)
