from tests.browser.engines import HEIGHT


def test_the_link_to_the_rules_can_be_tapped_on_a_small_screen(engine, server):
    engine.open(server.url)
    width, height = engine.viewport()
    assert width <= 450
    assert height == HEIGHT
    assert engine.driver.execute_script("return document.documentElement.scrollWidth") <= width
    engine.tap('footer a[href="/rules/"]')
    engine.wait(lambda: engine.driver.current_url == f"{server.url}/rules/")
    assert "TIP" in engine.find("main").text.upper()
