from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from friendprint.scorer.audience import judge_audience, load_audience_model
from friendprint.scorer.audience.judgement import judge_labelled
from tests.scorer.audience.made_up import closed, farm, members_of, people


@pytest.mark.parametrize(("humans", "bots"), [(10, 7), (17, 0), (150, 50)])
def test_whatever_labels_say_the_share_stays_within_3_points(random, humans, bots):
    members = members_of(people(random, humans) + farm(random, bots) + closed(random, 3))
    plain = judge_audience(members, 0.5)
    clearing, accusing = (
        judge_labelled(
            replace(members, list_evidence=members.list_evidence + shift),
            expit(members.list_evidence),
            0.5,
            load_audience_model(),
        )
        for shift in (-6, 6)
    )
    assert clearing.share.share < plain.share.share < accusing.share.share < clearing.share.share + 0.03
    for judgement in (clearing, accusing):
        assert judgement.share[1:] == pytest.approx(plain.share[1:])
        assert judgement.conclusion == plain.conclusion
    assert np.all((accusing.probability > clearing.probability)[: humans + bots])
