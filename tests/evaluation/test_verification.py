from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB

from authbook.data.windows import Windows
from authbook.evaluation.split import Split
from authbook.evaluation.verification import Verification, verify_each
from authbook.metrics.verification import per_user
from authbook.models.baselines.detectors import Detector
from authbook.models.one3a.controls import smote_rows
from authbook.protocols.enrolment import LaterSamples


def test_scores_and_roles_equal_a_plain_computation(timings):
    verified = verify_each({0: Verification(Detector(), Split.of_typing(timings, LaterSamples(10)), [4])})[0]
    enrolled, later = timings.loc[4][:10], timings.loc[4][10:]
    expected = cdist(later, [enrolled.mean()], "cityblock", w=1 / (enrolled - enrolled.mean()).abs().mean())
    attempts = verified.attempts()
    np.testing.assert_allclose(attempts.loc[attempts["genuine"], "score"], -expected[:, 0])
    people = verified.scored.groupby("role", observed=True)["user"].nunique().to_dict()
    assert people == {"genuine": 1, "seen": 25, "unseen": 25}
    assert verified.scored["order"].min() == 10


@pytest.mark.parametrize("users", [3, 6])
@pytest.mark.parametrize("model", [GaussianNB(), LogisticRegression()])
def test_a_joint_model_scores_each_owner_with_their_own_column(users, model):
    index = pd.Index(np.repeat(range(users), 20), name="user")
    table = pd.DataFrame(10 * np.eye(users)[index] + np.random.default_rng(0).normal(size=(len(index), users)), index)
    split = replace(
        Split.of_typing(table, LaterSamples(10)), samples=Windows(table.to_numpy(), np.arange(len(table)), 1)
    )
    verified = verify_each({0: Verification(model, split)})[0]
    assert per_user(verified.attempts("seen"))[["eer", "frr", "far"]].to_numpy().tolist() == [[0, 0, 0]] * users


def test_smote_stays_between_the_real_rows():
    rows = smote_rows(np.array([[0.0, 0], [1, 2], [2, 4]]), 50, seed=0)
    assert rows.shape == (50, 2)
    np.testing.assert_allclose(rows[:, 1], 2 * rows[:, 0])
    assert 0 <= rows.min() < rows.max() <= 4
