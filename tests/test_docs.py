"""The manual's examples run, its links lead somewhere, and its references match the code."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import av
import numpy as np
import pytest
from PIL import Image

from tests.pictures import load, noise, save

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]


def label(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def commands(page):
    """The lines that run seamcarve, other than those that serve or need a cluster."""
    lines = "".join(blocks(page, "sh")).splitlines()
    ours = [line for line in lines if re.search(r"(^|\| )seamcarve ", line)]
    return [line for line in ours if not re.search(" studio| --scheduler", line)]


def anchors(page):
    """Those that GitHub makes of the page's headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)
    headings = re.findall(r"^#+ (.*)", prose.lower(), re.M)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


@pytest.fixture
def examples(here, samples):
    """The files that the examples speak of."""
    shutil.copytree(samples, here / "sample_images")
    (here / "docs" / "pictures").mkdir(parents=True)
    rocket = load(shutil.copy(samples / "rocket.jpg", here / "in.jpg"))
    for name in ("photos/a.jpg", "photos/trip/b.jpg", "moving.gif"):
        save(here / name, rocket)
    mask = np.zeros(rocket.shape[:2], bool)
    mask[300:, 180:210] = True
    for name in ("logo.png", "tourist.png", "map.png"):
        save(here / name, mask)
    save(here / "tiny.png", noise(5, 5))
    with av.open(here / "talk.mp4", "w") as clip:
        stream = clip.add_stream("h264", width=160, height=90)
        clip.mux(stream.encode(av.VideoFrame.from_ndarray(rocket)) + stream.encode())


@pytest.mark.usefixtures("examples")
@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=label)
def test_shell_examples_succeed(page):
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    for line in commands(page):
        ran = subprocess.run(
            line, shell=True, env={**os.environ, "PATH": path}, capture_output=True
        )
        assert ran.returncode == 0, (line, ran.stderr)


@pytest.mark.usefixtures("examples")
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=label)
def test_python_examples_hold(page, here):
    (here / "example.py").write_text("\n".join(blocks(page, "python")), "utf-8")
    environment = {**os.environ, "MPLBACKEND": "agg"}
    ran = subprocess.run([sys.executable, "example.py"], env=environment, capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()


def test_the_recipe_for_a_site_names_real_files_and_keeps_their_names_as_text(here):
    stem = '"><script>&amp; é, 50% #1?'
    save(here / "photos" / f"{stem}.png", noise(50, 100))
    (recipe,) = [b for b in blocks(ROOT / "docs" / "guide.md", "python") if "<picture>" in b]
    pages, tags, parser = [], [], HTMLParser()
    for _ in "first", "with nothing to do":
        subprocess.run([sys.executable, "-c", recipe], check=True)
        pages.append((here / "pictures.html").read_text("utf-8"))
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(pages[0])
    assert pages[0] == pages[1]
    assert [tag for tag, _ in tags] == ["picture", *["source"] * 6, "img"]
    for (_, source), size in zip(tags[1:-1], [(40, 50)] * 3 + [(100, 50)] * 3, strict=True):
        url, width = source["srcset"].split(" ")
        with Image.open(unquote(urlsplit(url).path)) as file:
            assert (file.size, file.get_format_mimetype()) == (size, source["type"])
        assert width == f"{size[0]}w"
    assert (tags[-1][1]["alt"], tags[-1][1]["src"]) == (stem, url)


@pytest.mark.parametrize("page", PAGES, ids=label)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_references_are_up_to_date():
    for name, make in runpy.run_path(str(ROOT / "docs" / "make_reference.py"))["PAGES"].items():
        assert (ROOT / "docs" / name).read_text("utf-8") == make(), "run docs/make_reference.py"


def test_ci_runs_the_readmes_test_command():
    (command,) = [
        line for line in (ROOT / "README.md").read_text("utf-8").splitlines() if "pytest" in line
    ]
    assert command in (ROOT / ".ci" / "run").read_text()
