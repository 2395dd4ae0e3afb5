import json

import pytest

from shortcutgen.publish.build import draft
from shortcutgen.spec.model import ByHand, Endpoint
from shortcutgen.spec.project import load_project
from tests.helpers.specs import refusal, write

KEY = "sk-or-v1-0123456789abcdef0123456789"
API = {"url": "https://models.example.org/v1", "model": "small"}


def folder_with(tmp_path, *providers):
    return write(tmp_path, {"shortcutgen.yaml": json.dumps({"modes": ["poll"], "providers": providers})})


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("HTTPS://Models.Example.org/V1/", "https://models.example.org/V1/chat/completions"),
        ("http://localhost:11434/v1/chat/completions", "http://localhost:11434/v1/chat/completions"),
        ("http://127.0.0.1:8080", "http://127.0.0.1:8080/chat/completions"),
    ],
)
def test_address_is_taken_as_people_copy_it(tmp_path, url, address):
    own = {"name": "Own", "api": {"url": url, "model": "small", "key": False}}
    api = load_project(folder=folder_with(tmp_path, own, "claude")).council[0].api
    assert (api.address, api.needs_key) == (address, False)
    assert address.startswith(f"{api.origin}/")


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        ({"url": "http://models.example.org/v1"}, "must start with https://"),
        ({"url": "http://localhost.example.org/v1"}, "must start with https://"),
        ({"url": "https://*.example.org/v1"}, "must name its host"),
        ({"url": "https://example.org;img-src/v1"}, "must name its host"),
        ({"url": f"https://me:{KEY}@example.org/v1"}, "cannot hold a key"),
        ({"url": f"https://example.org/v1?key={KEY}"}, "cannot hold a key"),
        ({"url": f"https://example.org/{KEY}/v1"}, "cannot hold a key"),
        ({"model": KEY}, "looks like a key"),
        ({"model": None}, "'model' has no value"),
        ({"key": KEY}, "must be true or false. A key is typed on the phone"),
        ({"token": KEY}, "unknown key 'token'"),
    ],
)
def test_unsafe_endpoint_is_refused_without_repeating_a_key(tmp_path, wrong, reason):
    message = refusal(folder=folder_with(tmp_path, {"name": "Own", "api": API | wrong}, "claude"))
    assert reason in message
    assert "shortcutgen.yaml:1:" in message
    assert KEY[:12] not in message


def test_provider_keeps_its_apps_beside_an_endpoint(tmp_path):
    project = load_project(folder=folder_with(tmp_path, {"name": "gemini", "api": API}, "claude"))
    assert (project.council[0].api, project.council[0].ios) == (Endpoint(**API), ByHand())
    assert {"ios", "android", "http_shortcuts", "web"} <= set(draft(project).release.editions)


def test_build_names_the_routes_that_reach_no_endpoint_and_writes_the_rest(tmp_path):
    release, notes = draft(load_project(folder=folder_with(tmp_path, {"name": "Own", "api": API}, "claude")))
    assert {"ios", "android", "http_shortcuts", "web"} & set(release.editions) == {"http_shortcuts", "web"}
    assert [note.rpartition("built for ")[2] for note in notes if "Own cannot" in note] == ["iPhone.", "Tasker."]
