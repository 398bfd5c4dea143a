"""The Neo4j Browser: its files and its settings. A style or a guide is configured here and nowhere else."""

import shutil
import zipfile
from pathlib import Path

from semgraph.browser import assets
from semgraph.server.folder import StoreFolder

JAR_PREFIX = "neo4j-browser-"

_OUR_FILES = "browser/semgraph"


def unpack(jar: Path, store: StoreFolder) -> None:
    """Fill `web/browser`, which is served as `/browser/`. The content policy allows a guide only from there.

    Served from its jar, the Browser would vanish with the cache.
    """
    shutil.rmtree(store.web / "browser", ignore_errors=True)
    with zipfile.ZipFile(jar) as archive:
        archive.extractall(store.web, [name for name in archive.namelist() if name.startswith("browser/")])
    assets.write_files(store.web / _OUR_FILES, f"/{_OUR_FILES}/", overwrite=True)


def settings(host: str, bolt_port: int, http_port: int) -> dict[str, str]:
    """Neo4j's settings for the Browser. It takes the style and shows the guide whenever it connects."""
    content_policy = [
        "default-src 'self'",
        "script-src 'self'",
        "img-src 'self' data:",
        "style-src 'self' 'unsafe-inline'",
        "font-src 'self' data:",
        "base-uri 'none'",
        "object-src 'none'",
        "frame-ancestors 'none'",
        f"connect-src 'self' ws://{host}:{bolt_port}",
    ]
    return {
        "browser.post_connect_cmd": assets.connect_commands(f"http://{host}:{http_port}/{_OUR_FILES}/"),
        "browser.remote_content_hostname_whitelist": f"localhost,{host}",
        "dbms.security.http_static_content_security_policy_header": "; ".join(content_policy),
    }
