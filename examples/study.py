# %% [markdown]
# # A small study
#
# The paper's experiment, then an idea of one's own beside two baselines and Cursorprint, and a DET
# plot. Run it as a script, or cell by cell in an editor. `STUDY_DATA` may name a dataset with two
# sessions a person. Without it the people are simulated, and the figures say nothing of real ones.

# %%
import os

import matplotlib.pyplot as plt
import numpy as np
from scipy.stats import norm
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline

import cursorprint
from cursorprint import Recording
from cursorprint.sklearn import Features

events = cursorprint.read(os.environ.get("STUDY_DATA") or cursorprint.simulate(people=12))
account = cursorprint.inspect(events)
title = f"{account['users']} {'simulated ' if account['simulated'] else ''}people"

# %% [markdown]
# ## The paper's experiment
#
# Five chunks of each session, split 80/20, and a grid search over random forests.

# %%
chunks = cursorprint.cut(events, chunks=True)
people = [chunk.user for chunk in chunks]
train, test, train_people, test_people = train_test_split(
    chunks, people, test_size=0.2, stratify=people, random_state=0
)
grid = {"n_estimators": [100, 200], "max_depth": [None, 10, 20]}
search = GridSearchCV(RandomForestClassifier(random_state=0), grid, cv=3, scoring="roc_auc_ovr")
model = make_pipeline(Features(set="paper"), search).fit(train, train_people)
print(f"{title}, the paper's experiment: top-1 {model.score(test, test_people):.1%}")

# %% [markdown]
# ## An idea of one's own
#
# How long does somebody hold the button down? A method takes one enrolment for each person, and
# the probes. It gives a row of scores for each probe, and higher is more alike.


# %%
def hold(recording: Recording) -> float:
    clicks = recording.events.to_pandas().query("button == 'left'")
    holds = clicks["time_ms"].diff()[clicks["event"] == "release"].dropna()
    return float(np.log1p(holds.median())) if len(holds) else np.nan


def hold_time(enrolments: list[Recording], probes: list[Recording]) -> np.ndarray:
    enrolled, probed = (np.array([hold(it) for it in side]) for side in (enrolments, probes))
    # A recording without a click gives NaN, which is a failure to enrol or to acquire.
    return np.asarray(-abs(probed[:, None] - enrolled))


# %% [markdown]
# ## Beside the baselines and Cursorprint
#
# The protocol chooses the same claims for every method, so their differences can be paired.

# %%
results = {
    "Cursorprint": cursorprint.evaluate(events, "claims", report=False),
    "Manhattan": cursorprint.evaluate(events, "claims", method="manhattan", report=False),
    "Paper": cursorprint.evaluate(events, "claims", method="paper", report=False),
    "Hold time": cursorprint.evaluate(events, "claims", method=hold_time, report=False),
}
ours = results["Cursorprint"]
print(*ours.figures["cautions"], sep="\n")
for name, result in results.items():
    line = f"{name:12} equal error rate {result.figures['eer']:5.1%}"
    if result is not ours:
        low, high = cursorprint.compare(ours.scores, result.scores)["intervals"]["eer"]
        line += f", which is ours {100 * low:+.1f} to {100 * high:+.1f} points (95% interval)"
    print(line)

# %% [markdown]
# ## A DET plot

# %%
ticks = [0.001, 0.01, 0.05, 0.2, 0.5, 0.8]
figure, axes = plt.subplots(figsize=(5, 5), layout="constrained")
for name, result in results.items():
    det = norm.ppf(result.curves["det"].to_pandas().clip(ticks[0], 1 - ticks[0]))
    axes.plot(*det.T, label=f"{name}: EER {result.figures['eer']:.1%}")
for axis in (axes.xaxis, axes.yaxis):
    axis.set_ticks(norm.ppf(ticks), [f"{100 * tick:g}%" for tick in ticks])
limits = norm.ppf([0.0008, ticks[-1]])
axes.set(title=title, xlabel="Impostors accepted", ylabel="Owners missed", xlim=limits, ylim=limits)
axes.grid()
axes.legend()
figure.savefig("det.png", dpi=150)
