"""Crop, focus, padding, the way of removal, the subject model, and the warning of harm."""

import re
from unittest.mock import Mock

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import seamcarve
from seamcarve.retarget import methods
from seamcarve.retarget.planner import Planner, risk
from seamcarve.retarget.subject import model
from tests.studio.looking import BLOCK, assert_command_repeats_download, magenta, read, shown


@pytest.fixture
def portrait(samples, tmp_path):
    Image.open(samples / "astronaut.jpg").resize((256, 256)).save(path := tmp_path / "face.png")
    return path


@pytest.fixture
def strained(monkeypatch):
    """Whatever the prices, a plan that pads is safe, and any other is visibly strained."""
    assessed = Planner._assessed

    def judged(planner, start, steps, terms):
        plan = assessed(planner, start, steps, terms)
        faults = [] if any(step.means == "padded" for step in steps) else [risk.STRAINED]
        notes = tuple(f"{fault}; {risk.way_out(planner._options)}" for fault in faults)
        return plan._replace(harm=plan.harm._replace(notes=notes), faults=faults)

    monkeypatch.setattr(Planner, "_assessed", judged)


@pytest.mark.usefixtures("strained")
def test_harm_is_warned_of_and_padding_prevents_it(studio, portrait, shell, tmp_path):
    warning = studio.page.locator("#warning")
    studio.open(portrait)
    expect(warning).to_be_hidden()
    studio.type("height", "40")
    expect(warning).to_be_visible()
    expect(warning).to_have_text("The ground is visibly strained. Pad instead")
    studio.choose("Crop", "Method")
    expect(studio.page.locator("#pad-instead")).to_be_hidden()
    studio.choose("Auto", "Method")
    studio.press("Pad instead")
    expect(warning).to_be_hidden()
    expect(studio.page.locator("#tally")).to_contain_text("padded")
    assert "--pad blur" in studio.command

    studio.choose("Colour", "Padding")
    studio.page.get_by_label("Colour of the padding").fill("#0000ff")
    studio.settle()
    downloaded = read(assert_command_repeats_download(studio, shell, tmp_path))
    assert np.array_equal(shown(studio), downloaded)
    assert (downloaded[:, [0, -1]] == (0, 0, 255)).all()

    studio.choose("Carve", "Method")
    expect(studio.page.locator("#pad-row")).to_be_hidden()
    assert "--pad" not in studio.command


@pytest.mark.usefixtures("strained")
def test_pad_instead_asks_for_padding_when_something_is_protected(studio, portrait, monkeypatch):
    monkeypatch.setattr(methods, "retarget", retarget := Mock(wraps=methods.retarget))
    studio.open(portrait)
    studio.paint("Protect", (0.45, 0.25))
    studio.type("height", "40")
    studio.press("Pad instead")
    canvas, _, options, _ = retarget.call_args.args
    assert (options.pad, canvas.protect.any()) == ("blur", True)
    assert "--pad blur --protect " in studio.command
    expect(studio.page.locator("#tally")).to_contain_text("padded")
    expect(studio.page.locator("#warning")).to_be_hidden()


def test_a_crop_follows_the_focus(studio, photo, shell, tmp_path):
    studio.open(photo)
    studio.page.select_option("#format", label="PNG")
    studio.choose("Blur", "Padding")
    studio.choose("Crop", "Method")
    studio.type("width", "80")
    studio.choose("Focus")
    studio.drag((0.25, 0.5))
    assert magenta(shown(studio, "#inset canvas")).any()
    assert re.search(r"--method crop --focus 2\d(\.\d)?%,[\d.]+% -o", studio.command)
    studio.drag((0.95, 0.8), (0.75, 0.2))
    assert re.search(r"--focus 7[\d.]+%(,[\d.]+%){3} -o", studio.command)
    assert not magenta(shown(studio, "#inset canvas")).any()
    downloaded = read(assert_command_repeats_download(studio, shell, tmp_path))
    assert np.array_equal(shown(studio, "#inset canvas"), downloaded)

    studio.press("Clear focus")
    assert "--focus" not in studio.command
    studio.page.locator("#target").focus()
    studio.keys("Enter", "ArrowLeft", "Enter")
    assert "--focus 48%,50%" in studio.command
    studio.choose("Carve", "Method")
    assert "--focus" not in studio.command


def test_the_way_of_removal_can_be_chosen(studio, photo, shell, tmp_path):
    studio.open(photo)
    expect(studio.page.locator("#removal-row")).to_be_hidden()
    studio.paint("Remove", *BLOCK)
    studio.choose("After", "View")
    mask = read(studio.save(tmp_path, "[data-input=remove]"), "1")
    for method in ("carve", "fill"):
        studio.choose(method.title(), "Removal")
        assert np.array_equal(
            shown(studio), seamcarve.remove_object(read(photo), mask, method=method)
        )
    assert "--method fill" in studio.command
    studio.press("1:1")
    assert not magenta(read(assert_command_repeats_download(studio, shell, tmp_path))).any()


def test_the_model_is_offered_if_it_is_installed(studio, photo, monkeypatch):
    with monkeypatch.context() as without:
        without.setattr(model, "is_installed", lambda: False)
        studio.open(photo)
    expect(studio.page.locator("#subject-row")).to_be_hidden()
    studio.open(photo)
    studio.press("9:16")
    studio.choose("Model", "Subject")
    assert "--subject model" in studio.command
    pixels = read(photo)
    assert np.array_equal(shown(studio), seamcarve.resize(pixels, aspect="9:16", subject="model"))
    studio.choose("Subject", "View")
    assert np.array_equal(shown(studio), seamcarve.views.subject(pixels, subject="model"))
