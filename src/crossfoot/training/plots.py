"""The paper's two plots of results (its Figures 9 and 10)."""

import io
from collections import defaultdict
from collections.abc import Mapping

from matplotlib import rc_context
from matplotlib.figure import Figure

from crossfoot.training.evaluation import Score

_GROUP, _LAST_GROUP = 5, 6  # sentences are grouped by their relations: 1-5, 6-10, … and over 30


def accuracy_by_relations(scores: Mapping[tuple[str, str], Score]) -> bytes:
    """With the entities given, as in the paper."""
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for language in [language for language, setting in scores if setting == "given"]:
        sentences, groups = scores[language, "given"].sentences, defaultdict(list)
        for relations, perfect in sentences:
            groups[min((relations - 1) // _GROUP, _LAST_GROUP)].append(perfect)
        order = sorted(groups)
        accuracy = [100 * sum(groups[group]) / len(groups[group]) for group in order]
        [line] = axes.plot(order, accuracy, "o-", label=f"{language}: perfect")
        shares = [100 * len(groups[group]) / len(sentences) for group in order]
        axes.plot(order, shares, "--", color=line.get_color(), label=f"{language}: share of {len(sentences)} sentences")
    names = [f"{group * _GROUP + 1}-{(group + 1) * _GROUP}" for group in range(_LAST_GROUP)]
    axes.set_xticks(range(_LAST_GROUP + 1), [*names, f">{_LAST_GROUP * _GROUP}"])
    axes.set(xlabel="relations in the sentence", ylabel="%", ylim=(-3, 103))
    figure.legend(loc="outside upper center", ncols=2)
    return _svg(figure)


def epoch_times(seconds: Mapping[str, float], sentences: int) -> bytes:
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.bar_label(axes.barh(list(seconds), list(seconds.values())), fmt="%.2f", padding=3)
    axes.invert_yaxis()
    axes.margins(x=0.12)
    axes.set(xlabel=f"CPU seconds for an epoch of {sentences} sentences")
    return _svg(figure)


def _svg(figure: Figure) -> bytes:
    output = io.BytesIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "crossfoot"}):
        figure.savefig(output, format="svg", metadata={"Date": None})
    return output.getvalue()
