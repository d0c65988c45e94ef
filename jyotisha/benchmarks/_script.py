"""What the users and the model say in the load and fault runs. All of it is model-written."""

from dataclasses import dataclass

from jyotisha.ops.loopback_model import Call, Request, Say, Step

QUESTIONS = (
    "我接下来两年的事业会怎么样？",
    "我什么时候适合结婚？",
    "今年的财运如何，要注意什么？",
    "我适合继续读书深造吗？",
)
_MATTERS = ("事业", "感情", "财运", "健康")


def new_question(number: int) -> str:
    """A repeated question is free, so each of a user's first 1,300 differs: by year, and then by month."""
    month, year = divmod(number // len(_MATTERS), 25)
    return f"{2028 + year}年{f'{month}月' if month else ''}我的{_MATTERS[number % len(_MATTERS)]}怎么样？"


READING = """\
从你的星盘来看，这几年更适合稳扎稳打，而不是急着转换方向。传统上认为，这样的格局看重积累，回报来得慢一些，却比较扎实。\
你做事有耐心，也愿意承担责任，这是别人信任你的原因。

**眼下的阶段**

- 手上的事情值得再做深一层，把零散的经验整理成自己的方法。
- 与人合作时先把分工说清楚，可以省去后来许多不必要的误会。
- 遇到进展缓慢的时候，不妨回头看看已经走过的路，再决定下一步。

再往后看，节奏会逐渐加快，新的机会多半来自旧日的同事和朋友。到那时，你现在打下的基础就会显出价值，选择的余地也更大。\
需要留意的是，你容易把事情都揽在自己身上，久了难免疲惫。适当地把一部分交给别人，反而能让你把精力放在最要紧的地方。

**可以怎么做**

先为接下来的一段日子定一个不大的目标，做完再定下一个。多和信得过的人聊聊你的打算，他们常能看到你忽略的一面。\
也给休息和家人留出固定的时间，让生活有一个稳定的底子。这些都是传统的解读，只供参考，真正的决定还是要看你的实际处境。\
如果你愿意，可以告诉我目前最犹豫的一件事，我们再细看。"""
CHUNK_LENGTH = 5
CHUNKS = [READING[start : start + CHUNK_LENGTH] for start in range(0, len(READING), CHUNK_LENGTH)]


@dataclass(frozen=True)
class Event:
    date: str
    deed: str
    domain: str
    kind: str

    @property
    def words(self) -> str:
        return f"{self.date}{self.deed}"


_DEEDS = (
    ("我换了工作", "career", "changed_job"),
    ("我搬了家", "relocation", "moved"),
    ("我做了手术", "health", "surgery"),
    ("我赚了一大笔钱", "finance", "gain"),
    ("我开始了一段恋爱", "relationship", "started"),
)
EVENTS = [Event(f"{2000 + n * 7 % 25}年{1 + n * 5 % 12}月", *_DEEDS[n % len(_DEEDS)]) for n in range(40)]


def reading(seconds: float) -> Say:
    steps: list[Step] = [step for chunk in CHUNKS for step in (seconds / len(CHUNKS), chunk)]
    return Say(*steps)


def first_sentence_after(seconds: float) -> float:
    """When a reading of this length has written its first full stop."""
    return (READING.index("。") // CHUNK_LENGTH + 1) * seconds / len(CHUNKS)


def respond(request: Request, reading_seconds: float) -> Say:
    """A reading takes its time. In a case the model takes none: it records the event, then acknowledges it."""
    tools = {tool["name"] for tool in request["tools"]}
    if "reply_without_reading" in tools:
        return reading(reading_seconds)
    event = next((event for event in EVENTS if event.words == request["messages"][-1]["content"]), None)
    if event and "record_evidence" in tools:
        told = {"words": event.words, "date_words": event.date, "domain": event.domain, "kind": event.kind}
        return Say(Call("record_evidence", {"events": [told]}))
    return Say("好的，记下了。")
