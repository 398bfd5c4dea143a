"""The app's addresses, and the server that answers them on loopback."""

import asyncio
import socket
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from semgraph._util import progress
from semgraph.app import adding_pages, chart_pages, reading_pages, search_pages, topic_pages
from semgraph.app.gate import UPLOAD_FILES, Gate
from semgraph.app.job_folders import Jobs
from semgraph.app.visits import STATIC, Page, Shared, Visit, compile_templates, endpoint, needing_documents
from semgraph.errors import SemgraphError
from semgraph.store import Store

USUAL_PORT = 7575

_ADDING: dict[str, Page] = {
    "GET /": adding_pages.home,
    "GET /add": adding_pages.add,
    "POST /add": adding_pages.receive,
    "GET /columns": adding_pages.columns,
    "POST /columns": adding_pages.begin,
    "GET /job": adding_pages.follow,
    "POST /job": adding_pages.steer,
    "POST /remove": adding_pages.remove,
}
_READING: dict[str, Page] = {
    "GET /overview": reading_pages.overview,
    "GET /document": reading_pages.document,
    "POST /correct": reading_pages.correct,
    "POST /uncorrect": reading_pages.uncorrect,
    "POST /finish": reading_pages.finish,
    "GET /graph": reading_pages.graph,
    "GET /search": search_pages.search,
    "GET /topics": topic_pages.topics,
    "POST /topics": topic_pages.save,
    "POST /topics/import": topic_pages.import_,
    "GET /topics/table.csv": topic_pages.export,
    "GET /topic": topic_pages.topic,
    "GET /topic/suggestions": topic_pages.suggestions,
    "GET /topic/tally": topic_pages.tally,
    "POST /topic/term": topic_pages.change_term,
    "POST /topic/remove": topic_pages.remove,
    "GET /topic/mark": topic_pages.mark,
    "POST /topic/mark": topic_pages.answer,
    "GET /topic/marks": topic_pages.marks,
    "POST /topic/marks": topic_pages.change_mark,
    "GET /chart": chart_pages.chart,
    "GET /chart/documents": chart_pages.behind,
    "GET /chart/table.csv": chart_pages.table,
    "GET /chart/rows.csv": chart_pages.rows,
    "GET /chart/picture.svg": chart_pages.picture,
}


class _LastingFiles(StaticFiles):
    """Their addresses change with their content, so a browser may keep them."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "private, max-age=86400"
        return response


def serve(store: Store, port: int | None, open: bool, announce: Callable[[str], None]) -> None:
    """Answer until Ctrl-C. `announce` is given the link once that works. With no port, the usual or any free one."""
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        gate = Gate(_application(store), port)
        announce(f"http://127.0.0.1:{port}/?token={gate.token}")
        if open:  # some browsers hold on to the caller until they close
            Thread(target=webbrowser.open, args=[f"http://127.0.0.1:{port}/?token={gate.ticket}"], daemon=True).start()
        config = uvicorn.Config(
            gate,
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _application(store: Store) -> Starlette:
    shared = Shared(store, Jobs(store.location.name, store.location.database))
    Thread(target=_warm_up, daemon=True).start()
    Thread(target=_wake, args=[shared], daemon=True).start()

    def explain(request: Request, error: Exception) -> Response:
        visit = Visit(shared, request, FormData())
        if isinstance(error, HTTPException) and error.status_code == 400:
            return visit.failure(f"The form could not be read. {error.detail}", 400)
        return visit.render("error.html", 404, heading="There is no such page", message="Check the address.")

    pages = _ADDING | {address: needing_documents(page) for address, page in _READING.items()}
    routes = [
        Route(address.split()[1], endpoint(shared, page, UPLOAD_FILES), methods=address.split()[:1])
        for address, page in pages.items()
    ]
    files = Mount("/static", _LastingFiles(directory=STATIC))
    return Starlette(routes=[*routes, files], exception_handlers={HTTPException: explain})


def _warm_up() -> None:
    """Do what the first page would wait for: load the code of Starlette's thread pool, and compile the templates."""
    asyncio.run(run_in_threadpool(compile_templates))


def _wake(shared: Shared) -> None:
    """Start the store's server, and migrate it if need be. The first page reports any fault."""

    def hear(update: progress.Update) -> None:
        if update.kind == "note":
            progress.LOGGER.warning(progress.printable(update.message))
        else:
            shared.waking.append(update)

    try:
        with suppress(SemgraphError), progress.listening(hear):
            shared.store.collections()
    finally:
        shared.is_awake.set()
    shared.jobs.forget_old()


def _listen(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError as error:
        if port is not None:
            raise SemgraphError(f"Port {port} cannot be used ({error.strerror}). Choose another --port.") from error
        return _listen(0)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a page's body waits for its headers' receipt
    return listener
