from tests.browser.engines import HEIGHT
from tests.browser.tables import LESSON, LESSON_GAME, dealt, towards_the_house


def test_the_link_to_the_rules_can_be_tapped_on_a_small_screen(engine, server):
    engine.open(server.url)
    width, height = engine.viewport()
    assert width <= 450
    assert height == HEIGHT
    assert engine.driver.execute_script("return document.documentElement.scrollWidth") <= width
    engine.tap('footer a[href="/rules/"]')
    engine.wait(lambda: engine.driver.current_url == f"{server.url}/rules/")
    assert "TIP" in engine.find("main").text.upper()


def land(engine, move):
    """Tap each piece at its centre until this move has a landing, and tap that at its centre."""
    for index in range(len(engine.find_all("[data-piece]"))):
        engine.tap(engine.find_all("[data-piece]")[index])
        engine.find("[data-landing]")
        if found := engine.find_all(f'[data-landing="{move}"]'):
            return engine.tap(found[0])
        engine.press_escape()
    raise AssertionError(f"No piece has a landing for {move}.")


def wait_for_turn(engine, turn):
    engine.find(f'#table[data-turn="{turn}"]')
    engine.press_escape()  # It skips the telling. A tap would pick up a piece as well.
    engine.find("#table:not(.telling, .guarded)")
    if engine.find_all(".throwing .throw:not(.thrown)"):
        engine.tap(".throw button")
    engine.find("#table:not(.throwing, .guarded)")


def test_the_lesson_is_played_on_the_pieces(engine, server):
    engine.open(f"{server.url}/learn/")
    for number, (pieces, move) in enumerate(LESSON, 1):
        engine.find(f'[data-address="/learn/{number}/"] .ring')
        engine.tap(f"[data-piece={pieces}]")
        engine.tap(f'[data-landing="{move}"]')
        engine.find("#table.won")
        wait_for_turn(engine, 1)
        engine.tap(".next .primary")
    for number, (pieces, move) in enumerate(LESSON_GAME):
        wait_for_turn(engine, 2 * number)
        engine.tap(f"[data-piece={pieces}]")
        engine.tap(f'[data-landing="{move}"]')
    wait_for_turn(engine, 5)
    engine.tap(".next .primary")
    engine.find("#table[data-game][data-status=playing]")


def test_a_whole_game_is_played_on_the_pieces(engine, server):
    player, rival = dealt(server)
    engine.open(server.url + player.game_url, cookies=dict(player.client.cookies))
    while (shown := player.look())["status"] == "playing":
        turn = int(shown["turn"])
        if not shown.moves:
            rival.move(towards_the_house(rival.look().moves, shown.rows["house"]), turn)
            continue
        wait_for_turn(engine, turn)
        move = towards_the_house(shown.moves, shown.rows["house"])
        if shown["roll"] == "WILD":
            engine.tap(f".wild [data-action={move.split()[0]}]")
        if move == "PASS":
            engine.tap(".pass")
        else:
            land(engine, move)
        engine.find(f'#table[data-turn="{turn + 1}"]')
    wait_for_turn(engine, shown["turn"])
    engine.wait(lambda: "win" in engine.find(".end #prompt").text)  # once the card has faded in
