"""The page, in a real browser."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from bj_bench.engine.text import printable
from bj_bench.harness import publish, replay, run, write_feedback
from support.runs import SEED, bj_bench, needs_posix, needs_sandbox, player

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1200, "height": 800}
BETTOR = """
def bet(view):
    return 50

def decide(view):
    assert view.hand != ("A", "A")
    return "stand"
"""
BUSTS = """
def bet(view):
    return 50

def decide(view):
    return "hit"
"""
ERRATIC = """
def insure(view):
    return True

def decide(view):
    return view.rng.choice(view.actions)
"""
LATE = """
def decide(view):
    if len(view.history) >= 5:
        return {}[11]
    return "hit" if view.total < 12 else "stand"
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
    """Open a file or a run's page on a phone. It must cause no error, and load nothing else."""
    page, events, addresses = browser.new_page(viewport=PHONE, offline=True), [], set()
    page.on("request", lambda request: events.append(request.url.partition("#")[0]))
    for kind in ("console", "pageerror", "dialog"):
        page.on(kind, lambda event: events.append(event))

    def visit(what, fragment=""):
        file = what.folder / "report.html" if hasattr(what, "folder") else what
        addresses.add(address := file.resolve().as_uri())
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


@pytest.fixture(scope="module")
def mishaps(tmp_path_factory):
    """The baseline cannot start, Żółw faults from round 6 on, and Łukasz is ruined."""
    folder = tmp_path_factory.mktemp("mishaps")
    sources = {"dead": "raise SystemExit", "Łukasz": BUSTS, "Żółw": LATE}
    players = [
        {"builtin": "basic", "name": name} for name in ("maria_fernanda", "Søren Weiß", "李")
    ]
    for number, (name, source) in enumerate(sources.items()):
        (folder / f"bot{number}.py").write_text(source)
        players.append({"path": str(folder / f"bot{number}.py"), "name": name})
    config = {"rules": {"preset": "betting", "pot": 100}, "players": players, "baseline": "dead"}
    return run(config | {"decks": {"count": 4}}, seed=SEED, out=folder / "run", workers=1)


@pytest.fixture(scope="module")
def confirmed(tmp_path_factory):
    """The given deck is too short for the bot's fault, which so happens only on the fresh decks."""
    folder = tmp_path_factory.mktemp("confirmed")
    (folder / "bot.py").write_text(LATE)
    (folder / "deck.txt").write_text("K 9 Q 9 K 8 Q 9")
    config = {"decks": {"files": str(folder / "deck.txt")}, "confirm": {"count": 4}}
    config["players"] = ["cautious", str(folder / "bot.py")]
    return run(config, seed=SEED, out=folder / "run", workers=1)


def entrants_page(results, name):
    _, *files = write_feedback(results.folder, "feedback", overwrite=True)
    return files[results.players.index(player(results, name))]


def every_page(results, name):
    """The organiser's page, the public site, and an entrant's page."""
    publish(results.folder, "site")
    return results, Path("site/index.html"), entrants_page(results, name)


def position(page):
    return int(page.input_value("#deck")), len(shown_rounds(page, 0))


def seated(page):
    return [menu.input_value() for menu in page.locator(".seat select").all()]


def is_in_view(page, locator):
    box = locator.bounding_box()
    return 0 <= box["y"] <= page.viewport_size["height"] - box["height"]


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
    for deck, said in ((13, r"only on decks 1 to 12.*show \S+ 13"), (121, "from 1 to 120")):
        page.fill("#deck", str(deck))
        assert re.search(said, page.inner_text("#replay-note"))
        assert page.locator(".card").count() == 0


def test_the_next_difference_is_the_first_after_this_round(visit, betting):
    names, differences = ("cautious", "threshold limit=13"), []
    for deck in (1, 2, 3):
        rounds = zip(*(played_rounds(betting, deck, name) for name in names), strict=False)
        differences += [(deck, n) for n, (one, other) in enumerate(rounds, 1) if one != other]
    firsts = [min(each for each in differences if each[0] == deck) for deck, _ in differences]
    assert len(differences) > len(set(firsts)) > 1
    page = visit(betting, "#deck=1&player={}&player={}".format(*names))
    while later := [each for each in differences if each > position(page)]:
        page.click("#jump")
        assert position(page) == later[0]
        assert ("first difference" in page.locator(".seat li").first.inner_text()) == (
            later[0] in firsts
        )
        page.press("#next", "Enter")


def test_a_jump_finds_the_next_split_double_insurance_or_costly_mistake(visit, write):
    bot = str(write("bot.py", ERRATIC))
    config = {"rules": "casino", "decks": {"count": 6}, "players": [bot], "luck": "ignore"}
    results = run(config, seed=SEED, out="run", workers=1)
    games = [replay(results.folder, deck)[0] for deck in range(1, 7)]
    for sought, is_wanted in {
        "split": lambda decision: decision.action == "split",
        "double": lambda decision: decision.action == "double",
        "insurance": lambda decision: decision.action == "insure",
        "costly mistake": lambda decision: decision.cost >= 0.05 * decision.view.bet,
    }.items():
        found = {(game.deck, e.round) for game in games for e in filter(is_wanted, game.decisions)}
        page = visit(results, "#deck=1")
        page.select_option("#sought", sought)
        for deck, number in (places := sorted(found - {(1, 1)})[:3]):
            page.click("#jump")
            assert f"#deck={deck}&round={number}&" in page.url
        visit(results, "#deck=6&round=999").click("#jump")
        assert places and f"no later {sought}" in page.inner_text("#replay-note")


def test_a_faults_link_opens_its_round_on_every_page(visit, mishaps):
    number = player(mishaps, "Żółw").fault_reports[1].round
    for each in every_page(mishaps, "Żółw"):
        page = visit(each, "#player=%C5%BB%C3%B3%C5%82w")
        assert page.locator(".cause p:visible").inner_text().startswith("4 times: ")
        assert "H59 means" in page.inner_text("main")
        page.click(".cause:visible >> text=Deck 2")
        page.wait_for_url(re.compile(f"#deck=2&round={number}&"))
        forfeit = page.locator(".seat li").first
        assert f"fault in round {number}" in forfeit.inner_text() and is_in_view(page, forfeit)


def test_a_player_whose_game_is_over_says_why(visit, mishaps):
    page = visit(mishaps, "#deck=1&round=99&player=Łukasz&player=李")
    ruined_in = len(played_rounds(mishaps, 1, "Łukasz"))
    top = page.locator(".seat li").first
    assert f"Ruined in round {ruined_in}," in top.inner_text() and is_in_view(page, top)
    page.locator(".seat select").first.select_option("Żółw")
    assert "Forfeited" in top.inner_text() and is_in_view(page, top)


def test_a_fault_on_the_fresh_decks_is_shown_like_any_other(visit, confirmed):
    page = visit(entrants_page(confirmed, "bot"))
    assert "On the fresh decks, your player forfeited 4 decks" in page.inner_text("header")
    assert re.search(
        r"Fresh deck 2, round \d+, holding .*\{\}\[11\]", page.inner_text("#faults"), re.S
    )
    page.click("text=Fresh deck 2")
    page.wait_for_selector(".seat >> text=fault in round")
    page.reload()
    assert shown_rounds(page, 0) == played_rounds(confirmed.confirmation, 2, "bot")
    page.uncheck("#fresh")
    assert shown_rounds(page, 0) == played_rounds(confirmed, 1, "bot")[:1]


@pytest.mark.parametrize("window", [PHONE, DESKTOP])
def test_the_buttons_stay_put_and_in_view_of_the_cards(visit, betting, window):
    for each in every_page(betting, "basic"):
        page = visit(each)
        page.set_viewport_size(window)
        visit(each, "#deck=1&round=99")
        for scrolled in (0, 500):
            page.evaluate(f"scrollBy(0, {scrolled})")
            place = page.locator("#back").bounding_box()
            for button in ("back", "back", "jump", "end"):
                box = page.locator(f"#{button}").bounding_box()
                page.mouse.click(box["x"] + 5, box["y"] + 5)
                assert page.locator("#back").bounding_box() == pytest.approx(place, abs=1)
                assert is_in_view(page, page.locator("li:first-child .card").first)


def test_the_address_names_what_is_shown(visit, betting):
    page = visit(betting)
    page.fill("#deck", "3")
    page.click("#next")
    address = page.url
    page.click("nav >> text=Leaderboard")
    page.click("nav >> text=Replay")
    page.wait_for_url(address)
    assert "#deck=3&round=2&" in address and is_in_view(page, page.locator("#next"))


def test_a_link_to_a_player_who_is_gone_says_so(visit, betting):
    for fragment, note in (
        ("#deck=2&player=<b>Al", "#replay-note"),
        ("#player=<b>Al", "#no-player"),
    ):
        page = visit(betting, fragment)
        page.wait_for_selector(f"{note} >> text=called “<b>Al”")
        assert is_in_view(page, page.locator(note))
    visit(betting, "#player=basic").wait_for_selector("#no-player", state="hidden")


def test_no_player_is_replayed_against_itself(visit, mishaps):
    page = visit(mishaps)
    for row, each in enumerate(mishaps.players[:-1]):
        page.locator("#leaderboard .name a").nth(row).click()
        page.click(".player:visible >> text=Replay its games")
        page.wait_for_url(re.compile("#deck=1&round=1&"))
        first, second = seated(page)
        assert first == each.name != second and shown_rounds(page, 1)
    page.locator(".seat select").first.select_option(second)
    assert seated(page) == [second, first]


@needs_posix
def test_the_command_can_be_pasted_wherever_the_folder_is(visit, betting, confirmed):
    for results, fragment, stage in (
        (betting, "#deck=13", ""),
        (confirmed, "#deck=3&fresh=1", "confirmation"),
    ):
        moved = shutil.copytree(results.folder, Path(f"Zoë's $HOME #1 100% {stage}").resolve())
        command = visit(moved / "report.html", fragment).inner_text("#replay-note code:visible")
        words = subprocess.check_output(f"printf '%s\\n' {command}", shell=True, encoding="utf-8")
        program, *arguments = words.splitlines()
        assert (program, arguments[1]) == ("bj-bench", str(moved / stage))
        assert bj_bench(*arguments).stdout.startswith(f"Deck {arguments[2]}: cautious")


@pytest.mark.parametrize(
    ("folder", "quoted"),
    [("/C:/My%20runs/a", '"C:\\My runs\\a"'), ("/C:/Zo's%20$1", "'C:\\Zo''s $1'")],
)
def test_the_command_is_quoted_for_windows(browser, betting, folder, quoted):
    with browser.new_page(offline=True) as page:
        page.route("**/*", lambda route: route.fulfill(path=betting.folder / "report.html"))
        page.goto(f"file://{folder}/report.html#deck=13")
        assert page.inner_text("#replay-note code") == f"bj-bench show {quoted} 13"


def test_only_a_winners_page_is_green(visit):
    config = {"decks": {"count": 60}, "players": ["cautious", "random"]}
    results = run(config, seed=SEED, out="run", workers=1)
    pages = (visit(entrants_page(results, each.name)) for each in results.players)
    assert [page.locator(".result.decided").count() for page in pages] == [1, 0]


def test_a_search_ignores_accents_strokes_and_punctuation(visit, mishaps):
    page = visit(mishaps)
    for typed, name in {
        "lukasz": "Łukasz",
        "zolw": "Żółw",
        "ŻÓŁW": "Żółw",
        "maria fernanda": "maria_fernanda",
        "mariafernanda": "maria_fernanda",
        "weiss, soren": "Søren Weiß",
        "李": "李",
    }.items():
        page.fill("#search", typed)
        assert listed_names(page) == [name]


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
    page = visit(casino, "#deck=1&round=3")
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
        page.wait_for_function(
            f"() => document.querySelector('.seat select').selectedIndex == {row}"
        )
        assert shown_rounds(page, 0) == played_rounds(hostile, 1, each.name)[:1]
    page.click("#next")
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
