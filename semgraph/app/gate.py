"""Let in only the browser that was given the link, and tell it to run and load nothing that is not ours."""

import secrets
from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from semgraph.app.visits import bare_page

UPLOAD_MEGABYTES = 200
UPLOAD_FILES = 1000

_COOKIE = "semgraph"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",  # with no-referrer, browsers would send our own forms with `Origin: null`
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Gate:
    """ASGI middleware. `token` lasts as long as the app.

    `ticket` does the same only once. It is for the link that starts the browser, since other users of the machine can
    read a command's arguments.

    Browsers send a host's cookies to all of its ports. So every address begins with a secret root, and the cookie is
    for that path alone: a server on another port cannot name the path, and is never sent the cookie.
    """

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.token, self.ticket = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        self._app, self._is_ticket_used = app, False
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
        self._root = f"/{secrets.token_urlsafe(12)}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = self._own_answer(Request(scope)) or self._app
        await answer({**scope, "root_path": self._root}, receive, send_guarded)

    def _own_answer(self, request: Request) -> Response | None:
        headers = request.headers
        if (host := headers.get("host", "").lower()) not in self._hosts:
            return bare_page(403, "This address is not the app’s", "Open the link that semgraph app printed.")
        is_embedded = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and (
            request.method != "GET" or headers.get("sec-fetch-dest") != "document"
        )
        if is_embedded or headers.get("origin", f"http://{host}") != f"http://{host}":
            return bare_page(403, "Another site sent this request", "It was refused, and nothing was changed.")
        if request.method == "GET" and self._admits(request.query_params.get("token", "")):
            return self._with_cookie(request)
        if not _is_same(request.cookies.get(_COOKIE, ""), self.token):
            advice = (
                "Open the link that semgraph app printed in the terminal. It is a new one each time the app starts."
            )
            return bare_page(403, "This page needs the app’s link", advice)
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or not length.isdecimal():
            return bare_page(411, "The request does not state its size", "Send it with a Content-Length.")
        if int(length) > UPLOAD_MEGABYTES * 10**6:
            advice = "Nothing was added. Go back and add fewer files at a time, or use the command semgraph ingest."
            return bare_page(413, f"That is over the limit of {UPLOAD_MEGABYTES} MB", advice)
        return None

    def _admits(self, given: str) -> bool:
        if not self._is_ticket_used and _is_same(given, self.ticket):
            self._is_ticket_used = True
            return True
        return _is_same(given, self.token)

    def _with_cookie(self, request: Request) -> Response:
        """Send the browser on to the same page, so that the token leaves its address bar."""
        query = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "token"])
        path = f"{self._root}/{request.scope['path'].removeprefix(self._root).lstrip('/')}"
        response = RedirectResponse(f"{path}?{query}" if query else path, 303)
        response.set_cookie(_COOKIE, self.token, path=self._root, httponly=True, samesite="lax")
        return response


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
