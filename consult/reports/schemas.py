"""The shapes in which writers and reviewers answer. None has a field for a binding, and unknown fields are refused."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict

Place = Literal["body", "assumptions", "open_questions"]
# PostgreSQL cannot store a NUL.
Text = Annotated[str, AfterValidator(lambda text: text.replace("\0", "").strip())]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    @classmethod
    def from_output(cls, output: str) -> Self:
        """A provider that ignores the output format tends to fence its JSON, or to think aloud before it."""
        answer = output.rpartition("</think>")[2]
        return cls.model_validate_json(answer[answer.find("{") : answer.rfind("}") + 1])


class WrittenSection(Strict):
    key: Text
    text: Text
    contradicts_fact: int | None


class Written(Strict):
    sections: list[WrittenSection]
    assumptions: list[Text]
    open_questions: list[Text]


class Finding(Strict):
    place: Place
    quote: Text
    problem: Text


class Judgement(Strict):
    issues: list[Finding]
    verdict: Literal["passed", "repairable", "blocked"]


class Resolution(Strict):
    issue_id: str
    place: Place
    index: int | None
    quote: Text
    explanation: Text
    status: Literal["resolved", "unresolved", "uncertain"]


class _Resolutions(Strict):
    resolutions: list[Resolution]


class RepairJudgement(Judgement, _Resolutions):
    pass


class Check(BaseModel):
    """A deterministic check. It passed if it found nothing."""

    name: str
    findings: list[Finding]


# A stored request names its schema. To change one, add it under a new name and keep the old.
WRITTEN, REVIEW, REPAIR_REVIEW = "written-1", "review-1", "repair-review-1"
JUDGEMENTS: dict[str, type[Judgement]] = {REVIEW: Judgement, REPAIR_REVIEW: RepairJudgement}
SCHEMAS: dict[str, type[Strict]] = {WRITTEN: Written, **JUDGEMENTS}
