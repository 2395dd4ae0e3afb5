"""The front end's entry: flags over shortcutgen.yaml over defaults, giving a checked Project."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from shortcutgen.common.files import inside, is_file, shown, unfit
from shortcutgen.common.problems import Location, Problem, SpecError
from shortcutgen.language.wording import Language
from shortcutgen.spec.document import Document, Place, read_yaml
from shortcutgen.spec.menu import Menu
from shortcutgen.spec.model import Project
from shortcutgen.spec.notes import changed_ways, lacking_spare, language_notes
from shortcutgen.spec.providers import Catalogue, by_fragility, council_of, find_provider
from shortcutgen.spec.schema import ProjectFile
from shortcutgen.spec.translation import choose_languages, default_name

PROJECT_FILE = "shortcutgen.yaml"
MISNAMED = ("shortcutgen.yml", "shortcutgen.yaml.txt")


def load_project(
    modes: Sequence[str] = (),
    *,
    folder: Path | None = None,
    name: str | None = None,
    providers: str | None = None,
    lang: str | None = None,
    signer: str | None = None,
    base_url: str | None = None,
    rho: float | None = None,
    history: bool | None = None,
    result: str | None = None,
    require_signed: bool | None = None,
    guests: Sequence[str] = (),
) -> Project:
    """Read the project in `folder`, by default the current one. Raises one UserError that lists every problem."""
    folder = (folder or Path()).absolute()
    problems: list[Problem] = []
    file = _project_file(folder, problems)
    settings = ProjectFile.read(file)
    flags = {"name": name, "providers": providers, "lang": lang, "signer": signer, "base_url": base_url}
    places = {key: file / key for key in ProjectFile.model_fields}
    options = {"rho": rho, "history": history, "result": result, "require_signed": require_signed}
    for key, value in (flags | options).items():
        if value is not None and (flag := _flag(key, value, problems)):
            places[key] = flag / key
            setattr(settings, key, getattr(ProjectFile.read(flag), key))

    catalogue = Catalogue(problems)
    shipped = dict(catalogue.providers)
    default = Place(file.document, ProjectFile.model_fields["providers"].default)
    chosen = usual = catalogue.listed(default if (file / "providers").value is None else file / "providers")
    for guest in guests:
        if flag := _flag("ask", guest, problems):
            catalogue.invite(flag / "ask")
    if providers is not None:  # The file's own providers stay in the catalogue.
        chosen = catalogue.listed(Place(places["providers"].document, settings.providers))
    council = council_of(chosen, places["providers"])
    known = by_fragility(({member.key: member for member in council} | catalogue.providers).values())
    notes = list(changed_ways(shipped, catalogue.providers))
    members = {provider.key for provider in council}
    named = {found.key if (found := find_provider(model, known)) else model for model in settings.rho_models}
    if rho is None and settings.rho is not None and members != (named or {p.key for p in usual or ()}):
        settings.rho = None
        which = f" (rho_models: {', '.join(settings.rho_models)})" if named else ""
        notes.append(
            f"The rho in {PROJECT_FILE} is for other providers{which}, so it is not used. Pass --rho for these."
        )

    given = replace(places["lang"], value=settings.lang)
    language, *others = choose_languages(given, folder, from_file=lang is None)
    is_named = places["name"].value is not None
    if not is_named:
        settings.name = default_name(language)
    listed = places["modes"].items() if settings.modes else []
    reader = Menu(folder, language, council, known, problems)
    menu = reader.modes(modes, listed, settings.name)
    if problems:
        raise SpecError(*problems)
    project = Project(
        name=settings.name,
        modes=menu,
        council=council,
        catalogue=known,
        language=language,
        signer=settings.signer,
        signer_from_file=signer is None and places["signer"].value is not None,
        base_url=settings.base_url,
        rho=settings.rho,
        rho_measured=rho is None and members == named,
        history=settings.history,
        result=settings.result,
        web_share=settings.web_share,
        require_signed=settings.require_signed,
        unlisted=() if modes else reader.unread(),
        notes=(*notes, *reader.notes, *lacking_spare(menu, council), *language_notes(language)),
    )
    # By their paths, since a mode may have been named by its title in the first language.
    paths = [str(path) for path in reader.paths] if modes else []

    def translated(other: Language) -> Project:
        title = project.name if is_named else default_name(other)
        reader = Menu(folder, other, council, known, problems)
        menu = reader.modes(paths, listed, title)
        if problems:
            raise SpecError(*(p._replace(message=f"in the language {other.code!r}, {p.message}") for p in problems))
        said = (*reader.notes, *language_notes(other))
        return replace(project, name=title, modes=menu, language=other, notes=said, is_first_language=False)

    return replace(project, other_languages=tuple(map(translated, others)))


def _project_file(folder: Path, problems: list[Problem]) -> Place:
    """The project file's mapping, which is empty if there is none that can be read."""
    path = folder / PROJECT_FILE
    if not inside(folder, PROJECT_FILE):
        problems.append(Problem(Location(shown(path)), "this is a link that leads out of the project"))
    elif not path.exists():
        for misnamed in filter(is_file, map(folder.joinpath, MISNAMED)):
            problems.append(Problem(Location(shown(misnamed)), f"this file would be ignored; name it {PROJECT_FILE}"))
    elif place := read_yaml(path, problems):
        if isinstance(place.value, dict):
            return place
        ProjectFile.read(place)
    return Place(Document(shown(path), problems), {})


def _flag(key: str, value: object, problems: list[Problem]) -> Place | None:
    """The flag as a project file of one line, so that the same schema checks it."""
    if isinstance(value, str) and key != "lang":  # That may be a path, which has to stay as the disk spells it.
        value = unicodedata.normalize("NFC", value)
    place = Place(Document("--" + key.replace("_", "-"), problems), {key: value})
    if reason := unfit(str(value)):
        place.report(reason)
        return None
    return place
