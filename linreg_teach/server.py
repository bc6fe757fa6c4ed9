"""A Jupyter Server extension with the settings that a class wants.

The launcher turns it on. Elsewhere: c.ServerApp.jpserver_extensions = {"linreg_teach.server": True}
Hubs name this module in their settings, so it stays outside launcher/.
"""

import asyncio
from functools import partial
from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from .launcher.browser import make_redirect_file_readable
from .launcher.saved_outputs import drop_lab_references

NEWS_PLUGIN = "@jupyterlab/apputils-extension:announcements"
BUSY, BUSY_AFTER_SECONDS = {"execution_state": "busy"}, 0.1


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Carries a kernel's messages to the browser, at the pace of a drag."""

    _late_busy: asyncio.TimerHandle | None = None

    def connect(self) -> Any:
        # Nagle's algorithm would hold a lab to 20 frames a second.
        self.websocket_handler.set_nodelay(True)
        connect: Any = super().connect
        return connect()

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        """Report "busy" for a widget only if it lasts. JupyterLab redraws its toolbars for each."""
        send = partial(super().handle_outgoing_message, stream, outgoing_msg)
        _, (_signature, header, parent, _metadata, content, *_) = self.session.feed_identities(
            outgoing_msg
        )
        read = self.session.unpack
        if read(header)["msg_type"] == "status":
            self._forget_busy()
            if read(parent).get("msg_type") == "comm_msg" and read(content) == BUSY:
                self._late_busy = asyncio.get_running_loop().call_later(BUSY_AFTER_SECONDS, send)
                return
        send()

    def disconnect(self) -> Any:
        self._forget_busy()
        disconnect: Any = super().disconnect
        return disconnect()

    def _forget_busy(self) -> None:
        if self._late_busy:
            self._late_busy.cancel()


def before_save(model: dict[str, Any], **_: object) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        drop_lab_references(model["content"])


def hide_news(settings: dict[str, Any]) -> None:
    """Turn off the pop-up about Jupyter's news for this run, without saving any setting."""
    earlier_hook = settings.get("page_config_hook") or (lambda _, page: page)

    def without_news(handler: object, page: dict[str, Any]) -> dict[str, Any]:
        page = dict(earlier_hook(handler, page))
        return page | {"disabledExtensions": [*page.get("disabledExtensions", []), NEWS_PLUGIN]}

    settings["page_config_hook"] = without_news


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    settings = server.web_app.settings
    # A connection class that someone has configured, such as a gateway's, stays.
    if settings["kernel_websocket_connection_class"] is ZMQChannelsWebsocketConnection:
        settings["kernel_websocket_connection_class"] = PromptConnection
    contents: Any = server.contents_manager
    contents.register_pre_save_hook(before_save)
    hide_news(settings)
    make_redirect_file_readable(server)
