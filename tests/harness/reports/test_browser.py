"""The page, in a real browser."""

import re
import shutil

import pytest

from bj_bench.engine.text import printable
from bj_bench.harness import replay
from support.runs import needs_sandbox

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

pytestmark = [
    needs_sandbox,
    pytest.mark.long,
    pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH"),
]


def shown_rounds(page, seat):
    """Each round's two hands, oldest first."""
    hands = page.locator(".seat").nth(seat).locator(".hand").all()
    cards = [tuple(hand.locator(".card").all_inner_texts()) for hand in hands]
    return list(zip(cards[::2], cards[1::2], strict=True))[::-1]


def test_a_replay_steps_with_no_error_and_no_request(hostile):
    api = pytest.importorskip("playwright.sync_api", reason="needs the extra `browser`")
    address, events = (hostile.folder / "report.html").as_uri(), []
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(viewport={"width": 360, "height": 700}, offline=True)
        page.on("request", lambda request: events.append(request.url))
        for kind in ("console", "pageerror", "dialog"):
            page.on(kind, lambda event: events.append(event))
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == 360

        page.fill("#deck", "7")
        games = replay(hostile.folder, 7, [player.name for player in hostile.players[:2]])
        for button, rounds in (("#next", 2), ("#next", 3), ("#back", 2), ("#end", None)):
            page.click(button)
            for seat, game in enumerate(games):
                assert shown_rounds(page, seat) == [each[:2] for each in game.rounds[:rounds]]

        (faulty,) = (player for player in hostile.players if player.faults)
        page.locator(".seat select").first.select_option(label=printable(faulty.name))
        page.fill("#deck", str(faulty.fault_reports[0].deck))
        page.click("#end")
        assert re.match("Forfeited: exception fault", page.locator(".seat li").first.inner_text())

        light = page.evaluate("getComputedStyle(document.body).backgroundColor")
        page.emulate_media(color_scheme="dark")
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
    assert events == [address]
