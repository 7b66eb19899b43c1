"""Made-up audiences for testing behaviour. No accuracy figure comes from them."""

from typing import NamedTuple

import numpy as np

from friendprint.scorer.audience import Members, State


class Account(NamedTuple):
    id: int
    friends: tuple = ()
    evidence: float = np.nan
    id_age: float = np.nan
    state: State = State.OPEN


def anybody(random, count):
    return random.integers(10**6, 10**12, count)


def people(random, count, evidence=-1.3):
    """They share no friends, whatever their lists look like."""
    return [
        Account(id, tuple(anybody(random, 60)), random.normal(evidence, 0.8), random.uniform(0, 0.7))
        for id in anybody(random, count)
    ]


def farm(random, count, evidence=1.5):
    """They draw their friends from one pool, and are not friends themselves."""
    pool = anybody(random, 1500)
    return [
        each._replace(friends=tuple(random.choice(pool, 60, replace=False)), id_age=random.uniform(0.9, 0.96))
        for each in people(random, count, evidence)
    ]


def school_class(random, count, evidence=1.5):
    """Like a farm in all but this: each is a friend of about a third of the others."""
    pupils = farm(random, count, evidence)
    knows = np.triu(random.random((count, count)) < 1 / 3, 1)
    ids = np.array([each.id for each in pupils])
    return [
        each._replace(friends=(*each.friends, *ids[row]))
        for each, row in zip(pupils, knows | knows.T, strict=True)
    ]


def closed(random, count, oldest=0.0, newest=0.7):
    return [
        Account(id, id_age=round(random.uniform(oldest, newest), 3), state=State.CLOSED)
        for id in anybody(random, count)
    ]


def members_of(accounts, **more):
    ids, friends, evidence, id_age, state = zip(*accounts, strict=True)
    return Members.of(
        ids,
        id_age,
        state,
        list_evidence=evidence,
        friends=[len(each) for each in friends],
        friend_ids=[friend for each in friends for friend in each],
        **more,
    )
