"""What each job asks of a model, built from stored records alone and then stored itself."""

import json
from pathlib import Path
from typing import Any

from django.conf import settings

from consult.reports import schemas
from consult.reports.chain.verification import verified_review
from consult.reports.documents import SectionState, digest
from consult.reports.models import Candidate, Chain, Job, Writer
from consult.reports.template import TEMPLATES
from consult.turns import allowance
from jyotisha.accounts.models import User
from jyotisha.llm.methods import MethodRegistry

METHODS = MethodRegistry(Path(__file__).parent.parent / "methods")
Stage = Job.Stage

_INSTRUCTIONS = {
    Stage.DRAFT: ("writing", "draft"),
    Stage.EDIT: ("writing", "edit"),
    Stage.REPAIR: ("writing", "repair"),
    Stage.REVIEW: ("review",),
    Stage.SECOND_REVIEW: ("review", "resolutions"),
}
_SCHEMAS = {Stage.REVIEW: schemas.REVIEW, Stage.SECOND_REVIEW: schemas.REPAIR_REVIEW}


def model_writes_for(user: User) -> bool:
    """Past the daily cap on a model's unpaid work, new texts come from the built-in guide."""
    return user.may_use_model and allowance.has_room(user)


def queue_next_job(candidate: Candidate) -> Job:
    """The job that writes the candidate or, once it has a text, reviews it."""
    stage, chain = _next_stage(candidate), candidate.chain
    writer = {"model": settings.LLM_MODEL, "timeout": settings.REPORT_WRITING_SECONDS}
    request = {
        "settings": chain.reviewer if stage in _SCHEMAS else writer,
        **task_of(stage, TEMPLATES[chain.inputs.template].guidance),
        "text_hash": digest(candidate.content),
        "message": _message(candidate, stage),
    }
    # Rules alone neither repair a text nor pass one that a model wrote.
    needs_model = candidate.generation or candidate.writer == Writer.MODEL
    by_model = needs_model or model_writes_for(chain.report.profile.owner)
    return candidate.jobs.create(
        stage=stage,
        writer=Writer.MODEL if by_model else Writer.GUIDE,
        model_name=str(request["settings"].get("model", ""))[:100] if by_model else "",
        prompt_version=METHODS.current.version,
        request_json=json.dumps(request, ensure_ascii=False),
    )


def task_of(stage: Stage, guidance: str) -> dict[str, Any]:
    """The part of a request that is the same for every document of a kind."""
    # Imported late: the SDK would double the time that every process takes to start.
    from anthropic import transform_schema

    schema = _SCHEMAS.get(stage, schemas.WRITTEN)
    return {
        "instructions": f"{METHODS.current.text('common', *_INSTRUCTIONS[stage])}\n\n{guidance}",
        "schema_name": schema,
        "schema": transform_schema(schemas.SCHEMAS[schema]),
    }


def _next_stage(candidate: Candidate) -> Stage:
    if candidate.text_hash:
        return Stage.SECOND_REVIEW if candidate.parent else Stage.REVIEW
    if candidate.parent:
        return Stage.REPAIR
    return Stage.EDIT if candidate.chain.edit else Stage.DRAFT


def _message(candidate: Candidate, stage: Stage) -> dict[str, Any]:
    chain, parent = candidate.chain, candidate.parent
    message = _inputs(chain)
    if stage in _SCHEMAS:
        before = {"document_before_request": chain.base.content} if chain.edit and chain.base else {}
        issues = {"original_issues": verified_review(parent).issues} if parent else {}
        return message | before | {"document": candidate.content} | issues
    writable = [section.key for section in chain.inputs.outline if section.writable]
    if parent:
        return message | {"write": writable} | _repair_context(parent)
    if chain.edit and chain.base:
        return message | {"write": chain.edit["sections"], "document": chain.base.content}
    return message | {"write": writable}


def _inputs(chain: Chain) -> dict[str, Any]:
    inputs = chain.inputs
    return {
        "language": inputs.language,
        "today": inputs.as_of.isoformat(),
        "evidence": inputs.evidence,
        "outline": [section for section in inputs.sections if section["state"] != SectionState.UNSELECTED],
        "reader": inputs.life | ({"city": city.name} if (city := inputs.reader.city) else {}),
        "stated_facts": dict(enumerate(inputs.facts, 1)),
        "instruction": inputs.instruction,
    } | ({"request": chain.edit["request"]} if chain.edit else {})


def _repair_context(parent: Candidate) -> dict[str, Any]:
    review = verified_review(parent)
    asked = review.job.request
    return {
        "document": parent.content,
        "parent_hash": parent.text_hash,
        "issues": review.issues,
        "checks": review.checks,
        "removed_sentences": parent.removed,
        "review_request": {"instructions": asked["instructions"], "message": asked["message"]},
        "review_output": review.job.output,
    }
