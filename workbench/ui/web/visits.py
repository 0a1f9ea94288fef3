"""A visitor's workspace: where it starts from, and how it outlasts the page."""

from contextlib import suppress

from workbench.design.designs import Design, first_release_design, read_assignments
from workbench.engine.errors import InputError
from workbench.lab.store.designs import Unsaved
from workbench.ui.web.links import Link
from workbench.ui.web.site import Site
from workbench.ui.workspace import Workspace

# Fewer than a page can undo, since each is read and validated when the page opens.
_STEPS_KEPT = 12


def open_workspace(site: Site, visitor: str, link: Link) -> Workspace:
    """The link's design if it has one, else the visitor's own. Opening a link overwrites nothing."""
    served, store = site.design(), site.designs
    own = store.unsaved(visitor)
    history = [store.get(key) for key in own.history] if own else [served]
    base = store.get(own.base_id) if own else served
    if history[-1] == base != served:
        history, base = [served], served
    design = _linked_design(site, link, history[-1])
    workspace = Workspace(base if design in history else served, design, own.drafts if own else None)
    workspace.folder = site.folder
    # Undo leads back from a colleague's design to one's own.
    workspace.past = history[:-1] if design == history[-1] else history

    def keep(*_: object) -> None:
        steps = tuple(store.put(step) for step in [*workspace.past, workspace.design][-_STEPS_KEPT:])
        store.keep_unsaved(visitor, Unsaved(store.put(workspace.saved), steps, workspace.drafts))

    workspace.param.watch(keep, ["design", "saved", "drafts"])
    return workspace


def _linked_design(site: Site, link: Link, own: Design) -> Design:
    changes = read_assignments(link.assignments)
    if not link.design:
        return (site.as_first_served() if link.from_first_release else own).edited(changes)
    try:
        return site.designs.get(link.design).edited(changes)
    except InputError:
        # A link from another server still opens, if its changes lead to the very same design.
        for start in (site.design(), first_release_design()):
            with suppress(InputError):
                if (rebuilt := start.edited(changes)).digest == link.design:
                    return rebuilt
        raise
