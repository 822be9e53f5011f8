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
    if key == "things":
        from training.things import Things

        return Things()
    from training import marks, salience

    return {"faces": marks.Faces, "lines": marks.Lines, "odds": salience.Salience}[key](folder)


def _labelled(job):
    name, rgb, key, folder = job
    return name, _teacher(key, folder)(rgb)


def main():
    parser = argparse.ArgumentParser("python -m training.label", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    photos, path = data.Photos(folder), folder / "labels.pickle"
    labels = data.load(path) if path.exists() else {}
    wanted = [
        (name, key)
        for key in ("faces", "lines", "odds", "things")
        for name in photos
        if key not in labels.setdefault(name, {})
    ]
    jobs = ((name, photos[name], key, folder) for name, key in wanted)
    with multiprocessing.get_context("spawn").Pool() as pool:
        for done, (name, label) in enumerate(pool.imap_unordered(_labelled, jobs), 1):
            labels[name] |= label
            if done % 200 == 0 or done == len(wanted):
                data.store(path, labels)
                print(f"{done} of {len(wanted)}", flush=True)


if __name__ == "__main__":
    main()
