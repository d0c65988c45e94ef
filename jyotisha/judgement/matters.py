"""The matters of life, and what stands for each."""

from enum import StrEnum


class Matter(StrEnum):
    CAREER = "career"
    WEALTH = "wealth"
    PROPERTY = "property"
    RELATIONSHIP = "relationship"
    CHILDREN = "children"
    STUDY = "study"
    RELOCATION = "relocation"
    HEALTH = "health"
    PARENTS = "parents"
    GENERAL = "general"
