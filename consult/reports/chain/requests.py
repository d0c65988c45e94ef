"""What each job asks of a model, built from stored records alone and then stored itself."""

import json
from pathlib import Path
from typing import Any

import anthropic
from django.conf import settings

from consult.reports import schemas
from consult.reports.chain.verification import verified_review
from consult.reports.documents import SectionState, digest
from consult.reports.models import Candidate, Chain, Job, Writer
from consult.reports.template import TEMPLATES
from jyotisha.llm.methods import MethodRegistry
from jyotisha.llm.model import model_is_configured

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


def queue_next_job(candidate: Candidate) -> Job:
    """The job that writes the candidate or, once it has a text, reviews it."""
    stage, method = _next_stage(candidate), METHODS.current
    guidance = TEMPLATES[candidate.chain.inputs.template].guidance
    schema = _SCHEMAS.get(stage, schemas.WRITTEN)
    writer = {"model": settings.LLM_MODEL, "timeout": settings.REPORT_WRITING_SECONDS}
    request = {
        "settings": candidate.chain.reviewer if stage in _SCHEMAS else writer,
        "instructions": f"{method.text('common', *_INSTRUCTIONS[stage])}\n\n{guidance}",
        "schema_name": schema,
        "schema": anthropic.transform_schema(schemas.SCHEMAS[schema]),
        "text_hash": digest(candidate.content),
        "message": _message(candidate, stage),
    }
    # Rules alone neither repair a text nor pass one that a model wrote.
    needs_model = candidate.generation or candidate.writer == Writer.MODEL
    return candidate.jobs.create(
        stage=stage,
        writer=Writer.MODEL if needs_model or model_is_configured() else Writer.GUIDE,
        prompt_version=method.version,
        request_json=json.dumps(request, ensure_ascii=False),
    )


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
