# %% [markdown]
# # A small study
#
# The paper's experiment, an idea of one's own, its fusion with Cursorprint's scores, and a DET
# plot. Run it as a script, or cell by cell in an editor. `STUDY_DATA` may name a dataset with two
# sessions a person. Without it the people are simulated, and the figures say nothing of real ones.

# %%
import os

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import norm
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline

import cursorprint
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
# How long does somebody hold the button down? The splits say which stretches enrolled and which
# probed, so the idea is tried on the very claims that Cursorprint decided.

# %%
ours = cursorprint.evaluate(events, protocol="claims")
claims, splits = ours.scores.to_pandas(), ours.splits.to_pandas()

frame = events.to_pandas()
frame["ms"] = frame["time_ms"] - frame.groupby(["user", "session"])["time_ms"].transform("min")
clicks = frame[frame["button"] == "left"]
before = clicks.groupby(["user", "session"])[["event", "ms"]].shift()
clicks = clicks.assign(hold=np.log1p(clicks["ms"] - before["ms"]))
clicks = clicks[(clicks["event"] == "release") & (before["event"] == "press")]
clicks = splits.merge(clicks[["user", "session", "ms", "hold"]]).query("start_ms <= ms <= end_ms")

enrolled = clicks[clicks["role"] == "enrol"].groupby("user")["hold"].median()
probed = clicks.groupby("probe")["hold"].median()
distance = (claims["probe"].map(probed) - claims["candidate"].map(enrolled)).abs()
# A stretch without a click is no evidence either way.
idea = ((distance.mean() - distance) / distance.std()).fillna(0)

# %% [markdown]
# ## Fusion
#
# The weight is fixed beforehand. One that was tuned on these claims would flatter the result.

# %%
tables = {
    "Cursorprint": claims,
    "Hold time": claims.assign(score=idea),
    "Both": claims.assign(score=claims["score"] + 0.5 * idea),
}
results = {name: cursorprint.score(table) for name, table in tables.items()}
figures = pd.DataFrame({name: it.figures for name, it in results.items()}).T
print(figures[["eer", "owners_accepted"]].astype(float).round(3))

low, high = cursorprint.compare(claims, tables["Both"])["intervals"]["eer"]
print(f"Fusion changes the equal error rate by {low:+.1%} to {high:+.1%} (95% interval)")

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
