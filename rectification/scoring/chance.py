"""What random dates and answers would have given.

The statistic is the evidence's likelihood ratio, averaged over the window. Events are replayed at random dates, which
gives its distribution before any question. From there on it is a non-negative supermartingale for someone who answers
at random, so by Ville's inequality it ever grows k-fold with probability at most 1/k, however the questions are chosen
and whenever the interview stops.
"""

from dataclasses import dataclass

import numpy as np

from rectification.scoring.evidence import Event
from rectification.scoring.items import AnswerItem, Items
from rectification.scoring.likelihood import PRECISE_DAYS, Model, choice_probabilities, option
from rectification.scoring.months import COLUMN, Floats

REPLAYS = 199
# The chance of a false `strong` from the events alone, and in all. The rest of 5% allows for wrong usual ages.
EVENTS_LEVEL = 0.03
TOTAL_LEVEL = 0.045
# An event is replayed within its own decade of life, and at most a few months outside the years that the person told
# of. So telling only of one's twenties, or only of the last few years, is not evidence.
STRATUM_MONTHS = 120
MARGIN_MONTHS = 3


@dataclass(frozen=True)
class Chance:
    fit: int
    chance_fit: int
    beaten: bool


def compare_with_chance(items: Items, model: Model) -> Chance:
    minutes = model.scale.shape[1]
    log_lifts = items.log_lifts(minutes)
    if not len(log_lifts):
        return Chance(fit=50, chance_fit=50, beaten=False)
    random = np.random.default_rng(0)
    replayed = np.zeros((REPLAYS, minutes), dtype=np.float32)
    told = [model.months.covering(item.event)[0].start for item in items.events]
    for item, month in zip(items.events, told, strict=True):
        decade = month // STRATUM_MONTHS * STRATUM_MONTHS
        starts = range(
            max(decade, min(told) - MARGIN_MONTHS), min(decade + STRATUM_MONTHS, max(told) + MARGIN_MONTHS + 1)
        )
        replayed += _replay_event(item.event, starts, model, random)
    threshold = _threshold(_log_mean(log_lifts[: len(items.events)].sum(axis=0)), _log_mean(replayed))
    for answered in items.answers:
        replayed += _replay_answer(answered, model, random)
    total = log_lifts.sum(axis=0)
    return Chance(
        fit=_fit(total.max(), len(log_lifts)),
        chance_fit=_fit(np.median(replayed.max(axis=1)), len(log_lifts)),
        beaten=bool(_log_mean(total) - _habit_advantage(items.answers, model) > threshold),
    )


def _fit(log_lift: float, count: int) -> int:
    """The best minute's typical lift L as the percentage L / (1 + L), so that 50 is no better than age alone."""
    return round(100 / (1 + float(np.exp(-log_lift / count))))


def _log_mean(logs: Floats) -> Floats:
    peak = logs.max(axis=-1, keepdims=True)
    return np.log(np.exp(logs - peak).mean(axis=-1)) + peak[..., 0]


def _threshold(observed: Floats, replayed: Floats) -> float:
    """The log ratio to beat. Events that pass by themselves keep their bar; others get what remains of the level."""
    # The margin stops rounding from deciding when every replay ties, as it does without events.
    bar = np.sort(replayed)[-round(EVENTS_LEVEL * (REPLAYS + 1))] + 1e-3
    if observed > bar:
        return float(bar)
    below = replayed <= bar
    remaining = TOTAL_LEVEL - (REPLAYS + 1 - below.sum()) / (REPLAYS + 1)
    return float(max(bar, np.log(np.exp(replayed[below].astype(float)).sum() / REPLAYS / remaining)))


def _replay_event(event: Event, starts: range, model: Model, random: np.random.Generator) -> Floats:
    """Log lifts of an equally vague event that starts in a random one of those months, shaped (replays, minutes)."""
    told, _ = model.months.covering(event)
    first_day, stop_day = model.months.days(event)
    usual = model.months.expected[:, COLUMN[event.domain]]
    if stop_day - first_day <= PRECISE_DAYS:
        # Every other month, in step with the one told, makes as fair a test for half the work.
        months = slice(starts.start + (told.start - starts.start) % 2, starts.stop, 2)
        masses, lifts = usual[months], model.monthly_lifts(event.domain, months)
    else:
        length = told.stop - told.start
        months = slice(starts.start, starts.stop + length - 1)
        offsets = np.arange(len(usual[months])) - np.arange(len(usual[months]) - length + 1)[:, None]
        weights = usual[months] * ((offsets >= 0) & (offsets < length))
        masses = weights.sum(axis=1)
        lifts = (weights / masses[:, None]).astype(np.float32) @ model.monthly_lifts(event.domain, months)
    return np.log(lifts).take(random.choice(len(masses), REPLAYS, p=masses / masses.sum()), axis=0)


def _replay_answer(item: AnswerItem, model: Model, random: np.random.Generator) -> Floats:
    chances = choice_probabilities(model.usual_counts(item.answer.question))
    return item.log_options.astype(np.float32)[random.choice(len(chances), REPLAYS, p=chances)]


def _habit_advantage(answers: list[AnswerItem], model: Model) -> float:
    """How much better than age alone some habit of answering explains the answers, as a log ratio.

    Someone who says yes to everything is answering at random too. A habit is any fixed readiness to pick a period,
    picking either evenly or by the usual ages. Discounting the best of them keeps the test valid for each.
    """
    by_age = evenly = weighted = 0.0
    for item in answers:
        usual = model.usual_counts(item.answer.question)
        by_age += np.log(choice_probabilities(usual)[option(item.answer)])
        if item.answer.period:
            evenly -= np.log(len(usual))
            weighted += np.log(usual[option(item.answer)] / usual.sum())
    picked = sum(item.answer.period is not None for item in answers)
    readiness = sum(count * np.log(count / len(answers)) for count in (picked, len(answers) - picked) if count)
    return max(0.0, readiness + max(evenly, weighted) - by_age)
