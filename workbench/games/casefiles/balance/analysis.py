"""Figures drawn from many measured cases. Checks, findings and charts all read these."""

import math
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from workbench.engine.estimates import Estimate, mean
from workbench.engine.metrics import Sample, rise, values_in
from workbench.engine.settings import shares
from workbench.games.casefiles.case.vocabulary import ANY
from workbench.games.casefiles.content.settings import CasefileSettings
from workbench.games.casefiles.generator.generator import twist_mix
from workbench.games.casefiles.generator.series import Policy, policy_for

if TYPE_CHECKING:
    import pandas as pd

AXES = ("shape", "liar", "coverage", "twist")
OTHER = "other"
"""What no axis explains, such as a difficulty's own rules."""
CaseSample = Sample[CasefileSettings]

_NORMAL_95 = 1.96
_FEWEST_ROWS_TO_FIT = 30


class Driver(NamedTuple):
    """How many of the actions that `harder` needs beyond `easier` come from the mix of one axis."""

    easier: str
    harder: str
    axis: str
    extra: Estimate
    value: str
    """The value on that axis that accounts for most of it. `OTHER` has none."""

    def among(self, rows: "pd.DataFrame") -> "pd.DataFrame":
        """The cases that have its value."""
        return rows[rows[self.axis].astype(str) == self.value] if self.value else rows


def worst_first(rows: "pd.DataFrame") -> "pd.DataFrame":
    return rows.sort_values(["actions", "attempts"], ascending=False, kind="stable")


def asked_mix(sample: CaseSample, difficulty: str, axis: str) -> dict[str, float]:
    """The shares that were asked for, without the zeros. Forcing a value asks for all of it."""
    if sample.options[axis] != ANY:
        return {sample.options[axis]: 1.0}
    mixes = sample.settings.difficulties[difficulty]
    mix = shares(twist_mix(mixes) if axis == "twist" else getattr(mixes, axis))
    return {name: share for name, share in mix.items() if share}


def rotation_of(sample: CaseSample, difficulty: str) -> Policy | None:
    """None if rotation is not at work."""
    settings = sample.settings
    if sample.options["shape"] != ANY or not settings.rotation.enabled:
        return None
    return policy_for(settings.difficulties[difficulty].shape, settings.rotation, difficulty)


def opener_trials(sample: CaseSample, shape: str) -> "pd.DataFrame":
    """The cases of one shape, of any difficulty, that were solved from every opener."""
    frame = sample.frame
    return frame[(frame["shape"] == shape) & frame[f"opener_cost_{sample.settings.openers[0].id}"].notna()]


def opener_gain(sample: CaseSample, trials: "pd.DataFrame", opener: str) -> Estimate:
    """The actions that it saves, against the mean of the other openers."""
    costs = {each.id: values_in(trials, f"opener_cost_{each.id}") for each in sample.settings.openers}
    own = costs.pop(opener)
    return mean(np.mean(list(costs.values()), axis=0) - own)


def drivers(sample: CaseSample) -> list[Driver]:
    """Splits each step in difficulty among the axes and depth, by a least-squares fit of actions to them.

    An axis's part is the change in its mix times the fitted cost of each of its values. The rest is `OTHER`.
    """
    import pandas as pd

    frame, axes = sample.frame, [*AXES, "depth"]
    columns = pd.get_dummies(frame[axes].astype(str), prefix_sep=":", dtype=float)
    table, actions = columns.to_numpy(), frame["actions"].to_numpy(float)
    if len(frame) < table.shape[1] + _FEWEST_ROWS_TO_FIT:
        return []
    inverse = np.linalg.pinv(table.T @ table, rcond=1e-9, hermitian=True)
    costs = inverse @ (table.T @ actions)
    unexplained = actions - table @ costs
    spread = (unexplained**2).sum() / (len(frame) - table.shape[1])
    places = {name: (frame["difficulty"] == name).to_numpy() for name in sample.groups}
    mixes = {name: table[rows].mean(0) for name, rows in places.items()}
    found = []
    for easier, harder in pairwise(mixes):
        for axis in axes:
            on_axis = columns.columns.str.startswith(f"{axis}:")
            shift = (mixes[harder] - mixes[easier]) * on_axis
            extra = float(shift @ costs)
            reach = _NORMAL_95 * math.sqrt(max(spread * shift @ inverse @ shift, 0))
            usual = (mixes[easier] * on_axis) @ costs
            blame = np.where(on_axis & (mixes[harder] > 0), shift * (costs - usual) * np.sign(extra), -np.inf)
            value = columns.columns[int(blame.argmax())].partition(":")[2]
            found.append(
                Driver(easier, harder, axis, Estimate(extra, extra - reach, extra + reach, len(frame)), value)
            )
        rest = rise(mean(unexplained[places[easier]]), mean(unexplained[places[harder]]))
        found.append(Driver(easier, harder, OTHER, rest, ""))
    return found
