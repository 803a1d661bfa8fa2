"""Chromium, Firefox and WebKit behind one small interface. They open files only, and none may reach the network."""

import io
import os
import subprocess
from contextlib import contextmanager

from harness import tool
from PIL import Image
from playwright.sync_api import sync_playwright
from selenium import webdriver

ENGINES = ["chromium", "firefox", "webkit"]
PAINTED = (
    "document.fonts.ready.then(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))))"
)
OFFLINE_CHROMIUM = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"]
OFFLINE_FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
}


class PlaywrightTab:
    def __init__(self, page):
        self.page = page

    def open(self, path, ending="", width=900, height=900):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.goto(path.as_uri() + ending)
        self.evaluate(PAINTED)

    def evaluate(self, expression):
        return self.page.evaluate(expression)

    def screenshot(self):
        return Image.open(io.BytesIO(self.page.screenshot(full_page=True))).convert("RGB")


class WebDriverTab:
    def __init__(self, driver, whole_page):
        self.driver, self.whole_page = driver, whole_page

    def open(self, path, ending="", width=900, height=900):
        self.driver.set_window_size(width, height)
        self.driver.get(path.as_uri() + ending)
        self.evaluate(PAINTED)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return ({expression})")

    def screenshot(self):
        return Image.open(io.BytesIO(self.whole_page())).convert("RGB")


@contextmanager
def chromium():
    path = tool("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield PlaywrightTab(playwright.chromium.launch(executable_path=path, args=OFFLINE_CHROMIUM).new_page())


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = tool("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in OFFLINE_FIREFOX.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(tool("geckodriver"))) as session:
        yield WebDriverTab(session, session.get_full_page_screenshot_as_png)


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a display of its own. It fetches nothing unless a page does."""
    driver, xvfb = tool("WebKitWebDriver"), tool("Xvfb")
    call = [xvfb, "-displayfd", "1", "-screen", "0", "1600x8000x24", "-nolisten", "tcp"]
    with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as display:
        try:
            environment = os.environ | {
                "DISPLAY": f":{display.stdout.readline().strip()}",
                "NO_AT_BRIDGE": "1",
            }
            with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(driver, env=environment)) as session:
                yield WebDriverTab(session, session.get_screenshot_as_png)
        finally:
            display.terminate()


def open_tab(engine):
    return {"chromium": chromium, "firefox": firefox, "webkit": webkit}[engine]()
