"""Every link of this server that opens with no password, and closing one."""

from collections.abc import Callable
from dataclasses import dataclass

from workbench.engine.errors import InputError
from workbench.store.links import SIGNED
from workbench.ui.web.site import Site


@dataclass(frozen=True)
class LiveLink:
    kind: str
    id: str
    about: str
    address: str
    made: str = ""

    @property
    def name(self) -> str:
        return f"{self.kind} {self.id}"


def live_links(site: Site) -> list[LiveLink]:
    daily = [
        LiveLink("daily", each.id, each.name, f"play?daily={each.id}")
        for each in site.designs.collections.daily_links()
    ]
    playtests = [
        LiveLink("playtest", each.id, each.title, f"play?id={each.id}", each.created)
        for each in site.playtests.all()
        if each.is_open
    ]
    views = [
        LiveLink("view", each.id, "Any made before the upgrade, and not opened since", "")
        if each.id == SIGNED
        else LiveLink("view", each.id, each.shown, f"view?id={each.id}", each.created)
        for each in site.designs.links.views()
    ]
    return [*daily, *playtests, *views]


def close_link(site: Site, name: str) -> None:
    """Call it through `off_the_loop`."""
    closers: dict[str, Callable[[str], None]] = {
        "daily": site.designs.collections.close,
        "playtest": lambda key: site.playtests.set_open(key, False),
        "view": site.designs.links.close_view,
    }
    kind, _, key = name.partition(" ")
    if kind not in closers:
        raise InputError("There is no such link.")
    closers[kind](key)
