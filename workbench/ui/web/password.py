"""One shared password for the designers' pages and websockets. Playtests and view-only links are open."""

import asyncio
import hashlib
import hmac
import re
from typing import Any
from urllib.parse import quote

from bokeh.server.auth_provider import AuthProvider
from tornado.web import RequestHandler

from workbench.ui.web.frame import ICON, LOOK

_COOKIE = "workbench_designer"
_DAYS_SIGNED_IN = 30
_OPEN_PATHS = ("/play", "/play/ws", "/view", "/view/ws")
_WRONG_PASSWORD_SECONDS = 1.0
# Only a page of this app, so that the sign-in cannot send anyone elsewhere.
_OWN_PAGE = re.compile(r"([a-z_-]*|pages/[\w-]+)(\?[!-~]*)?")


class PasswordGate(AuthProvider):
    """Its addresses are relative, so they hold behind any proxy."""

    def __init__(self, password: str, secret: str) -> None:
        # The cookie holds this, so a new password signs everyone out.
        self._proof = hmac.new(secret.encode(), password.encode(), hashlib.sha256).hexdigest()
        self._secret = secret
        self._guessing = asyncio.Lock()
        super().__init__()

    @property
    def endpoints(self) -> list[tuple[str, type[RequestHandler]]]:
        handlers = {"/login": _Login, "/logout": _Logout}
        return [(path, type(kind.__name__, (kind,), {"gate": self})) for path, kind in handlers.items()]

    @property
    def logout_url(self) -> str:
        return "/logout"

    @property
    def get_user(self) -> Any:
        return self._user

    @property
    def get_login_url(self) -> Any:
        """Panel puts a dot before it."""

        def address(handler: RequestHandler) -> str:
            page = str(handler.request.uri)[len(_prefix(handler)) + 1 :]
            return f"{'/..' * page.startswith('pages/')}/login?page={quote(page, safe='')}"

        return address

    async def admits(self, password: str) -> bool:
        """Wrong guesses queue up, one a second."""
        given = hmac.new(self._secret.encode(), password.encode(), hashlib.sha256).hexdigest()
        async with self._guessing:
            if hmac.compare_digest(given, self._proof):
                return True
            await asyncio.sleep(_WRONG_PASSWORD_SECONDS)
            return False

    def sign_in(self, handler: RequestHandler) -> None:
        secure = handler.request.protocol == "https"
        handler.set_signed_cookie(
            _COOKIE, self._proof, _DAYS_SIGNED_IN, httponly=True, samesite="Lax", secure=secure
        )

    def sign_out(self, handler: RequestHandler) -> None:
        # Another website's form comes without the cookie, and so signs nobody out.
        if self._user(handler):
            handler.clear_cookie(_COOKIE)

    def _user(self, handler: RequestHandler) -> str | None:
        if handler.request.path.removeprefix(_prefix(handler)) in _OPEN_PATHS:
            return "playtester"
        proof = handler.get_signed_cookie(_COOKIE, max_age_days=_DAYS_SIGNED_IN) or b""
        return "designer" if hmac.compare_digest(proof, self._proof.encode()) else None


def _prefix(handler: Any) -> str:
    return handler.application.prefix


class _Login(RequestHandler):
    gate: PasswordGate

    def get(self, problem: str = "") -> None:
        left = "left" in self.request.query_arguments
        self.write(str(LOOK.render("login.html", css=LOOK.css, icon=ICON, problem=problem, left=left)))

    async def post(self) -> None:
        if not await self.gate.admits(self.get_body_argument("password", "", strip=False)):
            self.set_status(401)
            self.get("That is not the password.")
            return
        self.gate.sign_in(self)
        page = self.get_query_argument("page", "")
        self.redirect("./" + (page if _OWN_PAGE.fullmatch(page) else ""))


class _Logout(RequestHandler):
    gate: PasswordGate

    def post(self) -> None:
        self.gate.sign_out(self)
        self.redirect("./login?left=1", status=303)
