from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from authbook.authenticators import Calibration, TooFewPeopleWarning, TypingAuthenticator, load, save
from authbook.data import examples
from authbook.data.catalog import simulated
from authbook.errors import InputError

pytestmark = pytest.mark.filterwarnings("ignore::authbook.authenticators.TooFewPeopleWarning")
OWNER, STRANGERS = 100, [101, 102, 103, 104, 105]


@pytest.fixture(scope="module")
def log(isolated):
    return simulated("mobikey").load().query("password == 0")


def of(log, users, sessions):
    return log[log["user"].isin(np.atleast_1d(users)) & log["session"].isin(np.atleast_1d(sessions))]


def enrolled(log, people=18, **options):
    phone = TypingAuthenticator(of(log, range(106, 106 + people), 0) if people else None, **options)
    phone.enrol("ana", of(log, OWNER, 0))
    return phone


@pytest.fixture(scope="module")
def phone(log):
    return enrolled(log)


@pytest.fixture(scope="module")
def attempt(log, phone):
    return next(rows for _, rows in of(log, OWNER, 1).groupby("entry") if phone.judge("ana", rows))


def share(decisions):
    return np.mean([bool(one) for one in decisions if one.outcome != "cannot tell"])


@pytest.mark.parametrize(("people", "owner", "strangers"), [(0, 0.15, 0.01), (2, 0.15, 0.01), (18, 0.7, 0.08)])
def test_with_few_background_people_the_threshold_errs_on_the_strict_side(log, people, owner, strangers):
    phone = enrolled(log, people)
    phone.update("ana", of(log, OWNER, 1))
    assert share(phone.judge_each("ana", of(log, OWNER, 2))) > owner
    assert share(phone.judge_each("ana", of(log, STRANGERS, [1, 2]))) < strangers


def as_events(keys):
    both = [keys.assign(time=keys[column], action=name) for column, name in [("press", "DOWN"), ("release", "UP")]]
    return pd.concat(both).sort_values("time").drop(columns=["press", "release"])


@pytest.mark.parametrize(
    "written",
    [
        lambda keys: keys.assign(press=keys["press"] / 1000, release=keys["release"] / 1000),
        lambda keys: keys.assign(press=keys["press"] * 1e6 + 1e15, release=keys["release"] * 1e6 + 1e15),
        lambda keys: keys.assign(**{name: pd.to_datetime(keys[name], unit="ms") for name in ("press", "release")}),
        lambda keys: keys.rename(columns={"press": "DownTime", "release": "UpTime", "key": "KeyCode"})[::-1],
        as_events,
    ],
)
def test_any_unit_and_either_layout_give_the_same_score(phone, attempt, written):
    assert phone.judge("ana", written(attempt)).score == pytest.approx(phone.judge("ana", attempt).score, abs=1e-6)


def test_entries_are_found_by_their_pauses(log, phone):
    later = of(log, OWNER, 1)
    scores = [[one.score for one in phone.judge_each("ana", rows)] for rows in (later, later.drop(columns="entry"))]
    np.testing.assert_allclose(*scores)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda keys: keys[:-1], "a typo"),
        (lambda keys: keys.assign(key=keys["key"].str.upper()), "a typo"),
        (lambda keys: keys[:0], "nothing was typed"),
        (lambda keys: keys.assign(pressure=np.nan), "missing"),
        (lambda keys: keys.assign(release=keys["press"] - 5), "released before"),
        (lambda keys: keys.assign(release=keys["press"] + 3.6e6), "held for over"),
    ],
)
def test_what_cannot_be_judged_says_why_and_never_unlocks(phone, attempt, spoil, reason):
    decision = phone.judge("ana", spoil(attempt))
    assert (decision.outcome, bool(decision)) == ("cannot tell", False)
    assert reason in decision.reason
    assert phone.update("ana", spoil(attempt)) == 0


ABSURD = {
    "scaled": lambda times, rng: times * 10 ** (rng.choice([-1, 1]) * rng.uniform(0.8, 2.2)),
    "zero": lambda times, rng: 0 * times,
    "constant": lambda times, rng: np.full_like(times, rng.uniform(0, 500)),
    "negated": lambda times, rng: -times,
    "huge": lambda times, rng: times * 10 ** rng.uniform(12, 300),
    "random": lambda times, rng: rng.uniform(0, times.max(), times.shape),
}


@pytest.mark.parametrize("kind", ABSURD)
@pytest.mark.parametrize(("people", "far"), [(0, 0.02), (1, 0.2), (18, 0.2)])
def test_absurd_attempts_fail_even_at_the_laxest_rate(log, attempt, kind, people, far):
    phone, times = enrolled(log, people, far=far), attempt[["press", "release"]].to_numpy() - attempt["press"].min()
    for seed in range(15):
        press, release = ABSURD[kind](times, np.random.default_rng(seed)).T
        assert not phone.judge("ana", attempt.assign(press=press, release=release))


def test_the_threshold_gives_about_the_rate_asked_for_on_unseen_people(log):
    phone = TypingAuthenticator(of(log, range(110, 124), 0), far=0.1)
    for user in range(100, 104):
        phone.enrol(user, of(log, user, 0))
    decisions = [one for user in phone.users for one in phone.judge_each(user, of(log, range(104, 110), 0))]
    assert 0.03 < share(decisions) < 0.2


def test_too_few_people_for_a_rate_is_said(log):
    with pytest.warns(TooFewPeopleWarning, match="19, where it takes 78"):
        enrolled(log, far=0.001)


@given(st.floats(0.0005, 0.2))
def test_a_rate_is_supported_once_three_errors_are_expected_among_pairs(far):
    people = Calibration(far, 0, 0).people_needed
    assert (people - 1) * (people - 2) / 2 * far < 3 <= people * (people - 1) / 2 * far + 1e-9


def test_updating_follows_an_owner_who_speeds_up(log):
    phone, later = enrolled(log), of(log, OWNER, [1, 2])
    faster = later.assign(press=later["press"] * 0.7, release=later["release"] * 0.7, pressure=later["pressure"] + 0.05)
    before = np.nanmean([one.score for one in phone.judge_each("ana", of(faster, OWNER, 2))])
    assert phone.update("ana", of(faster, OWNER, 1)) > 5
    assert np.nanmean([one.score for one in phone.judge_each("ana", of(faster, OWNER, 2))]) > max(0, before + 0.3)


def test_removing_a_user_leaves_no_trace_and_a_failed_enrolment_changes_nothing(log, phone, attempt):
    shared = enrolled(log)
    with pytest.raises(InputError, match="takes 5 usable entries"):
        shared.enrol("bo", of(log, 101, 0)[:21])
    shared.enrol("bo", of(log, 101, 0))
    shared.remove("bo")
    assert shared.judge("ana", attempt) == phone.judge("ana", attempt)
    with pytest.raises(InputError, match="not enrolled"):
        shared.judge("bo", attempt)


def test_a_background_of_another_password_is_refused(log):
    phone = TypingAuthenticator(simulated("mobikey").load().query("password == 1 and user > 110"))
    with pytest.raises(InputError, match="share the password"):
        phone.enrol("ana", of(log, OWNER, 0))


def test_a_saved_authenticator_carries_on(log, attempt, tmp_path):
    phone = enrolled(log)
    save(phone, tmp_path / "phone")
    again = load(tmp_path / "phone")
    for one in (phone, again):
        one.update("ana", of(log, OWNER, 2))
        one.enrol("bo", of(log, 101, 0))
    assert again.judge("ana", attempt) == phone.judge("ana", attempt)
    assert again.calibration == phone.calibration


def test_an_authenticator_of_format_2_is_as_one_enrolled_today():
    """Never regenerate this file: it stands for the ones that users have saved."""
    log, old = (
        examples.typing_log(),
        load(Path(__file__).parents[1] / "models/saved/typing_authenticator_format_2.skops"),
    )
    new = TypingAuthenticator(log.query("user > 'P03' and day == 1"), far=0.1)
    new.enrol("ana", log.query("user == 'P01' and day <= 2"))
    scores = [[one.score for one in phone.judge_each("ana", log.query("day == 3"))] for phone in (old, new)]
    np.testing.assert_allclose(*scores, atol=1e-6)


def test_an_authenticator_of_format_3_from_numpy_1_gives_the_scores_it_gave():
    """Never regenerate this file: it stands for the ones that users have saved."""
    old = load(Path(__file__).parents[1] / "models/saved/typing_authenticator_format_3.skops")
    decisions = old.judge_each("ana", examples.typing_log().query("day == 3"))[::25]
    assert [one.score for one in decisions] == pytest.approx([0.896251, 0.101278, -3.389842, -0.766219], abs=1e-5)


def test_an_unknown_user_from_a_table_is_named_plainly(phone, attempt):
    with pytest.raises(InputError, match=r"^7 is not enrolled"):
        phone.judge(np.int64(7), attempt)
