"""The work of `mission cards import`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from cards.errors import BadInput
from cards.importer.collection import ImportedSheet, read_collection, side_deck_notes
from cards.names import plural
from cards.pack import SHIPPED, load_packs, user_packs
from mission.cardgame.real_cards.imported_packs import earlier_imports, free_name, name_for, store
from mission.cardgame.real_cards.playable import NO_MISSION, NO_RULES, RegionReport, playable_in
from mission.cardgame.real_cards.renaming import is_taken
from mission.console.escapes import command_line
from mission.console.output import say, say_json, wrapped
from mission.core.home import pack_folder


def import_sheet(file: Path, out: Path | None, force: bool, as_json: bool) -> None:
    sheet, name = read_collection(file, taken=load_packs(user_packs(SHIPPED)).cards), name_for(file.name)
    earlier = {each.folder.name: each for each in earlier_imports(sheet, name)} if not out else {}
    if not (out or force) and sheet.cards and is_taken(name) and not (name in earlier and earlier[name].is_alike):
        both = command_line("cards", "import", file, "--out", pack_folder() / free_name(name))
        raise BadInput(f"Your pack '{name}' holds other cards. --force replaces it. To keep both: {both}")
    named = out or (pack_folder() / name if Path(name).exists() else name)
    out = out or pack_folder() / name
    notes, copy = store(sheet, out, force) if sheet.cards else ([], None)
    notes += [f"The pack as it was is in the trash: {copy.folder}"] if copy else []
    for other, each in earlier.items():
        if other != name:
            notes.append(
                f"Your pack '{other}' has {each.shared} of these cards too. A game uses only the one you choose."
            )
    try:
        regions = playable_in(out, sheet) if sheet.cards else []
    except BadInput as error:
        regions = None
        notes.append(f"No game can use the pack until you mend a file of your own: {error}")
    side = {each.number for each in sheet.side}
    manual = [each for each in sheet.manual if each.number not in side]
    if as_json:
        say_json({"playable": msgspec.to_builtins(regions or []), **sheet.report()})
    else:
        if sheet.cards and regions is not None:
            say("\n".join(_playable_lines(regions)))
        for line in _side_deck_lines(sheet):
            say(line)
        for rejected in sheet.rejected:
            say(f"Left out {rejected.number}: {rejected.reason}")
        names = {number: each.card.name for each in sheet.cards for number in each.card.numbers}
        for number, text in manual:
            say(f"Yours to apply on {f'{number} {names[number]}' if number in names else number}: {text}")
        if keywords := sorted({each.keyword for each in sheet.keywords}):
            say(wrapped(f"Shown on their cards, with no rule until you teach one in a pack: {', '.join(keywords)}.", 2))
    for note in (*sheet.notes, *notes):
        say(note, err=as_json)
    if not sheet.cards:
        raise BadInput(f"{file}: no card could be imported, so nothing was written.")
    if not as_json:
        say(
            f"Imported {plural(sheet.imported, 'row')} as {plural(len(sheet.cards), 'card')} into {out}; "
            f"{len(sheet.rejected)} left out; {plural(len(manual), 'line')} for you to apply."
        )
        say(f"To play with them: {command_line('play', '--random', '--pack', named)}")


def _playable_lines(regions: Sequence[RegionReport]) -> Iterator[str]:
    yield "What you can play now"
    if not regions:
        yield f"  {NO_MISSION}"
    for region in regions:
        yield f"  {region.region}: {region.ready()}"
        yield f"    {region.share()}"
        yield from (f"    {lack}" for lack in region.borrows)
        yield from (f"    {mission.name} ({mission.id}): {mission.words()}" for mission in region.missions)
    if regions and (team := regions[0].team_share()):
        yield f"  {team}"


def _side_deck_lines(sheet: ImportedSheet) -> Iterator[str]:
    if sheet.side:
        yield f"Side decks. {NO_RULES}"
        yield from (f"  {deck}: {words}" for deck, words in side_deck_notes(sheet.side))
