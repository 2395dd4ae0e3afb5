"""The stand-in for endpoints is held to a client that we did not write."""

import openai
import pytest

from tests.helpers.fake_endpoint import FakeEndpoint


def ask(server, key):
    transport = openai.DefaultHttpxClient(trust_env=False)
    # Without the strict switch, the client takes any JSON for a completion.
    options = {"max_retries": 0, "http_client": transport, "_strict_response_validation": True}
    with openai.OpenAI(base_url=server.url, api_key=key, **options) as client:
        return client.chat.completions.create(model="small", messages=[{"role": "user", "content": "Say [DONE 12ab]"}])


def test_openai_client_accepts_a_good_reply():
    with FakeEndpoint(key="secret", model="small-2") as server:
        reply = ask(server, "secret")
    assert (reply.model, reply.choices[0].message.content) == ("small-2", "Lima.\n[DONE 12ab]")


def test_openai_client_understands_the_refusals():
    with FakeEndpoint(key="secret", plays=["limit"]) as server:
        with pytest.raises(openai.AuthenticationError):
            ask(server, "wrong")
        with pytest.raises(openai.RateLimitError, match="Too many requests"):
            ask(server, "secret")
