"""Give every photo in FOLDER/photos.zip the labels that FOLDER/labels.pickle lacks."""

import argparse
import functools
import multiprocessing
from pathlib import Path

import torch

from training import data


@functools.cache
def _teacher(key, folder):
    """What makes the label of this name. Only those that are needed are loaded."""
    torch.set_num_threads(1)
    if key in ("things", "subjects"):
        from training.things import Things

        return Things() if key == "things" else _teacher("things", folder).subjects
    from training import marks, salience

    return {"faces": marks.Faces, "lines": marks.Lines, "odds": salience.Salience}[key](folder)


def _labelled(job):
    name, key, folder, *shown = job
    return name, _teacher(key, folder)(*shown)


def main():
    parser = argparse.ArgumentParser("python -m training.label", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    photos, path = data.Photos(folder), folder / "labels.pickle"
    labels = data.load(path) if path.exists() else {}
    with multiprocessing.get_context("spawn").Pool() as pool:

        def label(key, names, shown):
            wanted = [name for name in names if key not in labels.setdefault(name, {})]
            jobs = ((name, key, folder, *shown(name)) for name in wanted)
            for done, (name, found) in enumerate(pool.imap_unordered(_labelled, jobs), 1):
                labels[name] |= found
                if done % 200 == 0 or done == len(wanted):
                    data.store(path, labels)
                    print(f"{key}: {done} of {len(wanted)}", flush=True)

        for key in ("faces", "lines", "odds", "things"):
            label(key, photos, lambda name: [photos[name]])
        boxed = {name: each for name, each in data.labels(folder).items() if "boxes" in each}
        label("subjects", boxed, lambda name: [photos[name], boxed[name]])


if __name__ == "__main__":
    main()
