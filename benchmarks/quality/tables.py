"""Sum up the scores as Markdown."""

import numpy as np

MEASURES = [
    "subject kept",
    "boxes kept",
    "subject distortion",
    "line bending",
    "scene kept",
    "scene distortion",
]
FACE_TOLERANCE = 0.03
FACE_WHOLE = 0.95


def table(scores):
    """A row for each method, from a list of scores for each. Figures are means over the jobs."""
    columns = ["method", *MEASURES, "faces changed over 3%", "worst face", "faces cut"]
    rows = [[column.capitalize() for column in columns], ["---"] + ["---:"] * (len(columns) - 1)]
    for method, jobs in scores.items():
        means = [_percent([job[m] for job in jobs if m in job], np.mean) for m in MEASURES]
        faces = [face for job in jobs for face in job.get("faces", [])]
        changed = sum(change > FACE_TOLERANCE for change, _ in faces)
        cut = sum(kept < FACE_WHOLE for _, kept in faces)
        worst = _percent([change for change, _ in faces], max)
        rows.append([method, *means, f"{changed} of {len(faces)}", worst, f"{cut} of {len(faces)}"])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _percent(values, summary):
    if not values:
        return "-"
    value = summary(values)
    return f"{value:.2%}" if 5e-5 < value < 0.03 else f"{value:.1%}"
