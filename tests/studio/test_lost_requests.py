"""The page gets over requests that never come back whole."""

import pytest
from playwright.sync_api import expect

from tests.studio.looking import shown

# The next `losses` requests for a job fail as fetch does, or end before their reply has.
LOSE = """([job, count, cut]) => {
  const real = fetch;
  window.losses = count;
  window.fetch = async (address, options) => {
    if (!address.startsWith(job) || losses <= 0) return real(address, options);
    losses -= 1;
    if (cut) return new Response('{"progress"');
    throw new TypeError("Failed to fetch");
  };
}"""


@pytest.mark.parametrize(
    ("job", "cut"),
    [("picture", False), ("recipe", True), ("after", False), ("after", True), ("download", False)],
)
def test_a_lost_request_is_sent_again(studio, photo, tmp_path, job, cut):
    studio.page.evaluate(LOSE, [job, 1, cut])
    studio.open(photo)
    assert (studio.error, shown(studio).shape) == ("", (160, 240, 3))
    assert studio.save(tmp_path).name == "photo_w240.jpg"
    assert studio.page.evaluate("losses") == 0


def test_a_studio_that_did_not_answer_is_asked_again_at_the_next_move(studio, photo):
    studio.page.evaluate(LOSE, ["after", 99, False])
    studio.open(photo)
    assert "does not answer" in studio.error
    studio.page.evaluate("losses = 0")
    studio.choose("Before", "View")
    assert studio.error == ""
    expect(studio.page.locator("#download")).to_be_enabled()
