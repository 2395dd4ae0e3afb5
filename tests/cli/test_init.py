import json
import re

import click
import jsonschema
import pytest
from click.testing import CliRunner
from ruamel.yaml import YAML

from shortcutgen.cli import main
from shortcutgen.cli.options import project_options
from shortcutgen.common.resources import MODES
from shortcutgen.spec.project import load_project
from tests.helpers.specs import write


def init(*arguments):
    result = CliRunner().invoke(main, ["init", *map(str, arguments)])
    assert result.exit_code == 0, result.output
    return result.output


def schema_of(path):
    name = re.match(r"# yaml-language-server: \$schema=(.*)", path.read_text(encoding="utf-8"))[1]
    return json.loads((path.parent / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize(("lang", "title"), [("en", "Weak spots"), ("es", "Puntos débiles")])
def test_new_project_loads_at_once(tmp_path, lang, title):
    init(tmp_path / "new/class", "--lang", lang)
    project = load_project(folder=tmp_path / "new/class")
    assert project.modes[:-1] == load_project(folder=tmp_path, lang=lang).modes
    assert (project.modes[-1].title, project.signer_from_file) == (title, False)


def test_commented_settings_work_when_uncommented(tmp_path):
    init(tmp_path)
    path = tmp_path / "shortcutgen.yaml"
    text = re.sub(r"# (?=[a-z_]+: [^$]|- name|  )", "", path.read_text(encoding="utf-8"))
    text = text.replace("[chatgpt, claude]", "[chatgpt, claude, gemini]")
    project = load_project(folder=write(tmp_path, {path.name: text}))
    assert (project.rho, project.rho_measured, project.council[1].ios.name) == (0.5, True, "Ask Gemini")
    jsonschema.validate(YAML().load(text), schema_of(path))


def test_schema_accepts_real_modes_and_catches_mistakes(tmp_path):
    init(tmp_path)
    example = tmp_path / "modes/example.yaml"
    validator = jsonschema.Draft202012Validator(schema_of(example))
    for path in [example, *MODES.glob("*.yaml")]:
        validator.validate(YAML().load(path))
    errors = validator.iter_errors({"steps": [{"id": "a", "prompt": "b", "words": 5, "asks": "each"}]})
    assert {error.validator for error in errors} == {"required", "anyOf", "additionalProperties"}


def test_nothing_is_overwritten(tmp_path):
    files = {"shortcutgen.yaml": "name: Mine", "modes/example.yaml": "mine", ".schemas/mode.json": "{}"}
    assert init(write(tmp_path, files)).count("Kept") == 2
    assert {name: (tmp_path / name).read_text() for name in files} == files


def test_an_existing_project_gets_no_example(tmp_path):
    assert "example" not in init(write(tmp_path, {"shortcutgen.yaml": "name: Mine"}), "--pages").replace(
        str(tmp_path), ""
    )
    assert not (tmp_path / "modes").exists()


def test_options_that_are_left_out_do_not_override_the_file(tmp_path):
    write(tmp_path, {"shortcutgen.yaml": "name: Mine\nrho: 0.3"})

    @click.command()
    @project_options
    def show(**flags):
        project = load_project(folder=tmp_path, **flags)
        click.echo(f"{project.name} {project.rho} {project.history}")

    assert CliRunner().invoke(show).output == "Mine 0.3 True\n"
    assert CliRunner().invoke(show, ["--no-history", "--rho", "0"]).output == "Mine 0.0 False\n"
