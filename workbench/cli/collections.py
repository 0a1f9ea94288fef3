"""Commands that keep puzzles, plan a calendar and ship it."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from workbench.cli import common
from workbench.cli.common import GameName
from workbench.design.collections.collection import PuzzleCollection
from workbench.design.designs import Design, load_design
from workbench.design.loading import shipped
from workbench.engine.estimates import figure
from workbench.engine.game import AnyGame
from workbench.engine.registry import game_named
from workbench.engine.words import shell_word
from workbench.studies.calendars import calendars, finding, wording
from workbench.studies.calendars.review import CollectionReview, reviewed
from workbench.studies.calendars.shipping import release_files, write_release
from workbench.studies.sampling.workers import open_workers

Name = Annotated[str, typer.Argument(metavar="NAME", help="The collection's name.")]
Folder = Annotated[
    Path, typer.Option("--design", metavar="DIR", help="The design folder. `workbench init` makes one.")
]


def _saved(folder: Path, collection: PuzzleCollection, before: Design) -> PuzzleCollection:
    common.save_beside(before.with_collection(collection), before, folder)
    return collection


def _print_notes(review: CollectionReview) -> None:
    command = f"`workbench refresh {shell_word(review.collection.name)}"
    remedies = {"stale": f" {command}` takes the new words.", "doubtful": f" {command} --anyway` takes them."}
    notes = [note + remedies.get(kind, "") for kind, note in review.wording_notes.items()]
    for note in (*notes, *review.other_problems):
        print(f"Note: {note}", file=sys.stderr)


def _report(collection: PuzzleCollection, design: Design, as_json: bool, days: Callable[[int], bool]) -> None:
    review = reviewed(collection, design)
    rows = [row for row in review.rows() if days(row["day"])]
    if as_json:
        about = {"version": 1, "name": collection.name, "game": collection.game}
        return common.print_json({**about, "puzzles": rows, "problems": review.problems})
    metric = game_named(collection.game)(shipped(collection.game)).publisher().hardness
    print(
        f"{collection.name}: {collection.size_text} of {collection.game}. Measured: {metric.label.lower()}."
    )
    for row in rows:
        flags = ("locked" * row["locked"], "old wording" * bool(row["wording"]))
        marks = filter(None, (row["title"], *flags, row["repeats"], row["note"]))
        measured = figure(row["hardness"], metric.is_rate)
        label = row["date"] or row["day"]
        print(f"{label:>4}  {row['difficulty']:<9}{row['kind']:<16}{measured:>6}  {' | '.join(marks)}")
    return _print_notes(review)


def calendar(
    design: Design,
    options: dict[str, str],
    as_json: bool,
    game: GameName,
    name: Name,
    folder: Folder,
    days: Annotated[
        int | None, typer.Option(help=f"How many days. A new one has {calendars.USUAL_DAYS}.")
    ] = None,
    ramp: Annotated[str, typer.Option(help="Difficulties that repeat, such as easy,medium,hard.")] = "",
    seed: Annotated[
        str | None,
        typer.Option(help='Makes it repeatable. A new one has a secret seed, and "" draws another.'),
    ] = None,
    start: Annotated[str | None, typer.Option(help="The date of day 1, such as 2027-01-04.")] = None,
    gaps: Annotated[
        list[str] | None, typer.Option("--gap", metavar="TRAIT=DAYS", help="Days between near repeats.")
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(
            "--where", help='A condition on each day, such as best=0 or "hard: depth=4". Repeatable.'
        ),
    ] = None,
) -> None:
    """Plan a puzzle a day. Planning it again keeps whatever you do not ask to change."""
    asked = {"seed": seed, "ramp": ramp, "start": start, "where": where or None}
    named = {"gaps": common.options_from(gaps), "options": options}
    total = days or len(design.collection_for(name, game).entries) or calendars.USUAL_DAYS
    with common.progress_bar("Dealing", total) as progress:
        made = calendars.planned(design, game, name, days, progress, **asked, **named)
    _report(_saved(folder, made, design), design, as_json, lambda _: True)


def keep(
    game: AnyGame,
    design: Design,
    seed: str,
    options: dict[str, str],
    as_json: bool,
    name: Name,
    folder: Folder,
    where: Annotated[
        list[str] | None, typer.Option("--where", help="A condition, such as depth=4. Repeatable.")
    ] = None,
    count: common.Count = 1,
    tries: Annotated[int, typer.Option(help="The most puzzles to look at.")] = finding.USUAL_TRIES,
    note: Annotated[str, typer.Option(help="A note on each.")] = "",
    workers: common.WorkerCount = 1,
) -> None:
    """Find puzzles that meet some conditions, and keep them. Exits 1 if it finds too few."""
    into = design.collection_for(name, game.name)
    having = [entry.kept.uid for entry in into.entries]
    with open_workers(workers) as pool, common.progress_bar("Searching", tries) as progress:
        found = finding.find(game, where or (), count, seed, options, tries, pool, progress, having)
    if found.puzzles:
        into = _saved(folder, into.adding(found.puzzles, note), design)
    _report(into, design, as_json, lambda place: place > len(having))
    print(found.summary, file=sys.stderr)
    if found.is_short:
        raise typer.Exit(common.CHECK_FAILED)


def show(
    folder: Folder,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Default: list them all.")] = None,
    as_json: common.AsJson = False,
) -> None:
    """List the collections, or show one with its old wording, broken rules, repeats and failing checks."""
    design = load_design(folder)
    if name is not None:
        return _report(design.collection(name), design, as_json, lambda _: True)
    listed = {
        name: file.problem or f"{file} of {file.opened().game}" for name, file in design.collections.items()
    }
    if as_json:
        return common.print_json({"version": 1, "collections": listed})
    return print(
        "\n".join(f"{name}: {words}" for name, words in listed.items()) or "There are no collections."
    )


def day(
    name: Name,
    which: Annotated[str, typer.Argument(metavar="DAY", help="A date, or a place in a collection from 1.")],
    folder: Folder,
    replace: Annotated[bool, typer.Option("--replace", help="Deal it a new puzzle.")] = False,
    swap: Annotated[str | None, typer.Option(metavar="DAY", help="Swap it with this day.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take it out of a collection.")] = False,
    lock: Annotated[
        bool | None, typer.Option("--lock/--unlock", help="A locked day keeps its puzzle.")
    ] = None,
    note: Annotated[str | None, typer.Option(help="Its note.")] = None,
    as_json: common.AsJson = False,
) -> None:
    """Replace, swap, lock or note one day. The other days stay as they are."""
    design = common.design_from(folder, None)
    made = design.collection(name)
    number, other = made.place(which), None if swap is None else made.place(swap)
    made.entry(number)
    if lock is False:
        made = made.locking(number, False)
    if replace:
        made = calendars.replaced(made, design, [number])
    if other is not None:
        made = made.swapping(number, other)
    if note is not None:
        made = made.noting(number, note)
    if lock:
        made = made.locking(number)
    if remove:
        made = made.without(number)
    _report(_saved(folder, made, design), design, as_json, lambda place: remove or place in (number, other))


def refresh(
    name: Name,
    folder: Folder,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Also take the words of rows that changed in more than words.")
    ] = False,
    as_json: common.AsJson = False,
) -> None:
    """Take the design's wording into a collection. Every puzzle plays as it did."""
    design = common.design_from(folder, None)
    before = reviewed(design.collection(name), design)
    with common.progress_bar("Refreshing", len(before.collection.entries)) as progress:
        made = wording.refreshed(before.collection, design, anyway, progress)
    if made != before.collection:
        _saved(folder, made, design)
    after, summary = reviewed(made, design), before.refresh_summary(made)
    if as_json:
        return common.print_json({"version": 1, "summary": summary, "problems": after.problems})
    _print_notes(after)
    return print(summary)


def ship(
    name: Name,
    folder: Folder,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="The folder to write.")],
    as_json: common.AsJson = False,
) -> None:
    """Write a collection for a game engine: puzzles, a manifest, schemas and test vectors."""
    design = load_design(folder)
    collection = design.collection(name)
    with common.progress_bar("Shipping", len(collection.entries)) as progress:
        write_release(files := release_files(collection, progress), output)
    review = reviewed(collection, design)
    if as_json:
        return common.print_json({"version": 1, "files": list(files), "problems": review.problems})
    _print_notes(review)
    return print(
        f"Wrote {collection.size_text} to {output}. Its README.md tells an engineer how to play them."
    )


def pack(name: Name, folder: Folder, output: common.Output = Path("pack.html")) -> None:
    """Write a collection as pages to print, with the solutions at the end."""
    collection = (design := load_design(folder)).collection(name)
    from workbench.ui.documents.printing import pack_document

    common.write_document(output, pack_document(collection))
    _print_notes(reviewed(collection, design))
