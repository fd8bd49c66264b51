"""A few words by which someone can tell their sign-ins apart. Nothing else of a browser's description is kept."""

from collections.abc import Mapping

# In order, since most browsers also claim to be the ones after them.
_BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "YaBrowser": "Yandex",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {name: name for name in ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")} | {"CrOS": "ChromeOS"}


def device_of(headers: Mapping[str, str]) -> str | None:
    agent = headers.get("user-agent", "")
    found = (next((name for mark, name in names.items() if mark in agent), None) for names in (_BROWSERS, _SYSTEMS))
    return ", ".join(filter(None, found)) or None
