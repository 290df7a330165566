"""The page, in a real browser."""

import re
import shutil

import pytest

from bj_bench.engine.text import printable
from bj_bench.harness import replay, run
from support.runs import SEED, needs_sandbox, player

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PHONE = {"width": 360, "height": 700}
BETTOR = """
def bet(view):
    return 50

def decide(view):
    assert view.hand != ("A", "A")
    return "stand"
"""

pytestmark = [
    needs_sandbox,
    pytest.mark.long,
    pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH"),
]


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs the extra `browser`")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def visit(browser):
    """Open a run's page on a phone. It must cause no error, and ask for nothing but itself."""
    page, events, addresses = browser.new_page(viewport=PHONE, offline=True), [], set()
    page.on("request", lambda request: events.append(request.url.partition("#")[0]))
    for kind in ("console", "pageerror", "dialog"):
        page.on(kind, lambda event: events.append(event))

    def visit(results, fragment=""):
        addresses.add(address := (results.folder / "report.html").as_uri())
        page.goto(address + fragment)
        return page

    yield visit
    page.close()
    assert set(events) == addresses


@pytest.fixture(scope="module")
def betting(tmp_path_factory):
    folder = tmp_path_factory.mktemp("betting")
    (folder / "bot.py").write_text(BETTOR)
    players = ["cautious", "basic", "random", {"path": str(folder / "bot.py"), "name": "Zoë Ng"}]
    players.append({"builtin": "threshold", "sweep": {"limit": [9, 13]}})
    config = {"rules": "betting", "decks": {"count": 120}, "players": players, "transcripts": 12}
    return run(config, seed=SEED, out=folder / "run", workers=1)


def shown_rounds(page, seat):
    """Each round's two hands, oldest first."""
    hands = page.locator(".seat").nth(seat).locator(".hand")
    cards = hands.evaluate_all(
        "hands => hands.map(hand => [...hand.querySelectorAll('.card')].map(e => e.textContent))"
    )
    return list(zip(map(tuple, cards[::2]), map(tuple, cards[1::2]), strict=True))[::-1]


def played_rounds(results, deck, name):
    return [each[:2] for each in replay(results.folder, deck, name)[0].rounds]


def listed_names(page):
    return page.locator("#leaderboard tbody tr:visible .name a").all_inner_texts()


def test_a_replay_steps_and_keeps_the_keyboards_focus(visit, hostile):
    page = visit(hostile)
    page.fill("#deck", "7")
    games = [played_rounds(hostile, 7, each.name) for each in hostile.players[:2]]
    for button, rounds in (("next", 2), ("back", 1), ("back", 1), ("end", None), ("next", None)):
        page.press(f"#{button}", "Enter")
        assert [shown_rounds(page, seat) for seat in (0, 1)] == [each[:rounds] for each in games]
        page.evaluate("new Promise(requestAnimationFrame)")
        assert page.evaluate("document.activeElement.id") == button


def test_the_replay_shows_the_deck_that_it_names_after_going_back(visit, hostile, betting):
    page = visit(hostile)
    page.fill("#deck", "7")
    visit(betting).go_back()
    assert page.input_value("#deck") == "7"
    assert shown_rounds(page, 0) == played_rounds(hostile, 7, hostile.players[0].name)[:1]


def test_a_deck_that_was_not_kept_shows_no_cards(visit, betting):
    page = visit(betting)
    for deck, said in ((13, r"only on decks 1 to 12.*show RUN 13"), (121, "from 1 to 120")):
        page.fill("#deck", str(deck))
        assert re.search(said, page.inner_text("#replay-note"))
        assert page.locator(".card").count() == 0


def test_next_difference_goes_to_where_two_players_part(visit, betting):
    names = "cautious", "threshold limit=13"
    partings = []
    for deck in (1, 2, 3, 4, 5):
        rounds = zip(*(played_rounds(betting, deck, name) for name in names), strict=False)
        partings += [(deck, n) for n, (one, other) in enumerate(rounds, 1) if one != other][:1]
    assert partings[1:]
    page = visit(betting, "#deck=1&player={}&player={}".format(*names))
    for deck, rounds in partings:
        page.click("#differ")
        assert (page.input_value("#deck"), len(shown_rounds(page, 0))) == (str(deck), rounds)
        assert "first difference" in page.locator(".seat li").first.inner_text()


def test_a_name_leads_to_its_chart_its_faults_and_the_cost_of_a_forfeit(visit, betting):
    page, fault = visit(betting), player(betting, "Zoë Ng").fault_reports[0]
    page.click("#leaderboard >> text=Zoë Ng")
    page.goto(page.url)
    assert page.locator(".player:visible h3").all_inner_texts() == ["Zoë Ng"]
    assert page.locator(".player:visible .chart .fault").count()
    page.click(f".player:visible >> text=Deck {fault.deck}")
    page.wait_for_selector(".seat >> text=Forfeited")
    last = page.locator(".seat li").first.inner_text()
    assert re.search(rf"round {fault.round}, holding A, A .* The deck scores -650", last)
    line = page.get_attribute("#pot .line", "d")
    assert len(line.split()) == fault.round + 1


def test_a_casino_round_shows_each_hand_and_the_insurance(visit, casino):
    page = visit(casino, "#deck=1")
    third, second, first = (" ".join(e.split()) for e in page.locator(".seat li").all_inner_texts())
    assert "Hand 1 8 3 10 21 split, double: won 10 Hand 2 8 K 18 split, stand: lost 5" in first
    assert "lost 5, pot 100,000" in second and "Insurance of 2.5: lost 2.5" in second
    assert "decline 0.00, insure -0.50" in second and "surrender -2.50" in second
    assert "won 7.5, pot 100,007.5" in third
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_links_work_whatever_a_name_holds(visit, hostile):
    page = visit(hostile)
    for row, each in enumerate(hostile.players):
        page.locator("#leaderboard .name a").nth(row).click()
        assert page.text_content(".player:visible h3") == printable(each.name)
        page.click(".player:visible >> text=Replay its games")
        page.wait_for_function(f"() => document.querySelector('select').selectedIndex == {row}")
        assert shown_rounds(page, 0) == played_rounds(hostile, 1, each.name)
    page.click("#back")
    before = page.inner_text("#replayer")
    page.reload()
    assert page.inner_text("#replayer") == before


def test_the_leaderboard_sorts_and_searches(visit, betting):
    page, players = visit(betting), betting.players
    by_return = [each.name for each in sorted(players, key=lambda each: -each.return_per_bet)]
    by_name = ["basic", "cautious", "random", "threshold limit=9", "threshold limit=13", "Zoë Ng"]
    for heading, names in (
        ("edge as played", by_return),
        ("edge as played", by_return[::-1]),
        ("player", by_name),
        ("rank", [each.name for each in players]),
    ):
        page.click(f"#leaderboard th button:has-text('{heading}')")
        assert listed_names(page) == names
    page.click("#leaderboard th button:has-text('against')")
    assert listed_names(page)[-1] == betting.baseline  # which has no figure there

    page.fill("#search", "ZOE")
    assert listed_names(page) == ["Zoë Ng"] and page.is_hidden("#no-match")
    page.fill("#search", "nobody")
    assert listed_names(page) == [] and page.is_visible("#no-match")


def test_a_phone_splits_no_word_of_a_name_and_no_tally(visit, betting):
    page = visit(betting)
    lines = """(element, text) => {
        element.textContent = text;
        return element.getClientRects().length;
    }"""
    for table in ("#leaderboard", ".matrix"):
        assert page.locator(f"{table} .name a").first.evaluate(lines, "extraordinarily") == 1
    assert page.locator(".tally").first.evaluate(lines, "(10 : 0) " * 4) == 1
    page.locator("#leaderboard .name a").first.evaluate(lines, "m" * 100)
    assert page.locator("#leaderboard th.name").bounding_box()["width"] < PHONE["width"] * 0.6


def test_a_phone_can_reach_every_column_in_light_and_dark(visit, hostile, betting):
    for results in (hostile, betting):
        page = visit(results)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    ruined = page.locator("#leaderboard th", has_text="ruined")
    ruined.scroll_into_view_if_needed()
    for each in (ruined, page.locator("#leaderboard th.name")):
        assert 0 <= each.bounding_box()["x"] < PHONE["width"]

    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
