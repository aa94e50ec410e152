"""Serves the page's files, with what the App's tools add to them."""

from pathlib import Path

from tool_receipts.doors.route import Content, Exchange
from tool_receipts.errors import RequestError

_FOLDER = Path(__file__).with_name("page")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_EXTENDED = {"tools.js": "\n{{\n{}}}\n", "charts.css": "\n{}"}
"""The files to which each tool's part is appended, and its frame. A block keeps a script's names to itself."""


def page_file(exchange: Exchange, name: str = "index.html") -> Content:
    file = next((file for file in _FOLDER.iterdir() if file.name == name and file.suffix in _TYPES), None)
    if file is None:
        raise RequestError("no such file", code="not_found", http_status=404)
    text = file.read_text("utf-8")
    if frame := _EXTENDED.get(name):
        parts = (tool.page_part(file.suffix) for tool in exchange.app.toolbox.values())
        text += "".join(frame.format(part) for part in parts if part)
    return Content(f"{_TYPES[file.suffix]}; charset=utf-8", text, _HEADERS)
